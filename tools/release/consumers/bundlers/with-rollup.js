import nir from "@nir/unplugin/rollup";
import { rollup } from "rollup";

await (await rollup({ input: "main.js", plugins: [nir()] })).write({ dir: "out" });
