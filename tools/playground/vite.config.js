import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const packages = fileURLToPath(new URL("../../packages", import.meta.url));

/** Emits the service worker, with the list of the files that it is to keep. */
const offline = {
  name: "offline",
  enforce: "post",
  generateBundle(_, bundle) {
    const script = readFileSync(new URL("src/offline.js", import.meta.url), "utf8");
    const files = JSON.stringify(["./", ...Object.keys(bundle)]);
    this.emitFile({ type: "asset", fileName: "offline.js", source: `const FILES = ${files};\n${script}` });
  },
};

export default {
  plugins: [offline],
  root: fileURLToPath(new URL(".", import.meta.url)),
  // Relative addresses let the built site be served from any folder.
  base: "./",
  resolve: { alias: [{ find: /^@nir\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` }] },
  worker: { format: "es", rolldownOptions: { checks: { commonJsVariableInEsm: false } } },
  build: {
    rolldownOptions: { checks: { pluginTimings: false, commonJsVariableInEsm: false } },
    chunkSizeWarningLimit: 2000,
    cssTarget: ["chrome123", "firefox120", "safari17.5"],
  },
};
