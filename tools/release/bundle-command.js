// The root package's `prepare` script, which lets `npm install` take the repository from a git URL.
// npm installs only the root's dependencies, so this bundles the command and all its packages from source.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("../..", import.meta.url));
const cli = join(root, "packages/cli");
const { buildEntries } = JSON.parse(readFileSync(join(cli, "package.json"), "utf8"));

rmSync(join(cli, "dist"), { recursive: true, force: true });
await build({
  absWorkingDir: cli,
  entryPoints: buildEntries,
  entryNames: "[name]",
  outdir: "dist",
  tsconfig: join(root, "tsconfig.json"),
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "es2022",
  minifySyntax: true,
  logLevel: "warning",
});
