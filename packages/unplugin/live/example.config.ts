// The example's own configuration looks for the plugin in node_modules, where a clone does not have it.
import { fileURLToPath } from "node:url";
import nir from "@nir/unplugin/vite";

export default { root: fileURLToPath(new URL("../../../examples/vite-mesh", import.meta.url)), plugins: [nir()] };
