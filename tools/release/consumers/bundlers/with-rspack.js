import nir from "@nir/unplugin/rspack";
import { rspack } from "@rspack/core";
import build from "./webpack-like.cjs";

build(rspack, nir());
