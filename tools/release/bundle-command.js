// Builds the `nir` command, with all the packages that it uses, from source. It is also the root package's `prepare`
// script, which lets `npm install` take the repository from a git URL; so it needs only the root's dependencies.
import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("../..", import.meta.url));
const cli = join(root, "packages/cli");

const bundle = (source, name, options) =>
  build({
    absWorkingDir: cli,
    entryPoints: [`src/${source}`],
    outfile: `dist/${name}`,
    tsconfig: join(root, "tsconfig.json"),
    bundle: true,
    format: "cjs",
    platform: "node",
    target: "es2022",
    sourcemap: true,
    logLevel: "warning",
    ...options,
  });

rmSync(join(cli, "dist"), { recursive: true, force: true });

// One function expression, which src/start/launch.ts calls. Names are kept, for stack traces.
await bundle("main.ts", "nir.cjs", {
  format: "iife",
  globalName: "bundle",
  banner: { js: "(function (require, launcherHost) {" },
  footer: { js: "return bundle; })" },
  supported: { "dynamic-import": false },
  minifySyntax: true,
  minifyWhitespace: true,
  lineLimit: 200,
});
// The launcher reads the bundle as ASCII, but esbuild leaves regular expressions as they are.
const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
const text = readFileSync(join(cli, "dist/nir.cjs"), "utf8").replace(/[\u0080-\uffff]/g, escaped);
writeFileSync(join(cli, "dist/nir.cjs"), text);

const define = { BUNDLE_DIGEST: JSON.stringify(createHash("sha256").update(text).digest("hex").slice(0, 16)) };
await bundle("start/launch.ts", "launch.cjs", { define });
await bundle("start/worker.ts", "worker.cjs", { define });
await bundle("passes/resolve-hook.ts", "resolve-hook.js", { format: "esm" });
