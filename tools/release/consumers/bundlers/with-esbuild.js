import nir from "@nir/unplugin/esbuild";
import { build } from "esbuild";

await build({ entryPoints: ["main.js"], bundle: true, minify: true, format: "esm", outdir: "out", plugins: [nir()] });
