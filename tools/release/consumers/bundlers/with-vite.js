import nir from "@nir/unplugin/vite";
import { build } from "vite";

const lib = { entry: "main.js", formats: ["es"], fileName: "main" };
await build({ configFile: false, plugins: [nir()], build: { lib, outDir: "out" } });
