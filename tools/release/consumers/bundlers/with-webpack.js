import { createRequire } from "node:module";
import build from "./webpack-like.cjs";

// Most configurations of webpack are CommonJS.
const require = createRequire(import.meta.url);
build(require("webpack"), require("@nir/unplugin/webpack").default());
