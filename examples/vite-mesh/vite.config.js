import nir from "@nir/unplugin/vite";

export default { plugins: [nir()] };
