// Installs the workspace, and with --build builds it, unless that is already done.
// It runs before anything is installed, so it is plain JavaScript with no dependencies.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const read = (path) => readFileSync(join(root, path), "utf8");

/** Runs a command with its output on standard error, since standard output belongs to `npm start`. */
function run(command) {
  const { status } = spawnSync(command, {
    cwd: root,
    shell: true,
    stdio: ["ignore", 2, 2],
    env: {
      ...process.env,
      PATH: `${join(root, "node_modules/.bin")}${delimiter}${process.env.PATH}`,
      TURBO_TELEMETRY_DISABLED: "1",
      TURBO_NO_UPDATE_NOTIFIER: "1",
    },
  });
  if (status !== 0) process.exit(status ?? 1);
}

/** Runs `command` unless it last succeeded with the same `state`. */
function runIfChanged(name, state, command) {
  const stamp = `node_modules/.nir-${name}`;
  const digest = () => createHash("sha256").update(state()).digest("hex");
  if (existsSync(join(root, stamp)) && read(stamp) === digest()) return;
  run(command);
  writeFileSync(join(root, stamp), digest());
}

function describeFiles(path) {
  const stats = statSync(join(root, path), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return `${path} ${stats?.size} ${stats?.mtimeMs}\n`;
  return readdirSync(join(root, path))
    .map((name) => describeFiles(join(path, name)))
    .join("");
}

function buildState() {
  const packageFiles = readdirSync(join(root, "packages")).flatMap((name) =>
    ["src", "dist", "package.json", "tsconfig.json"].map((part) => join("packages", name, part)),
  );
  return ["pnpm-lock.yaml", "tsconfig.json", "tools/release/src", "tools/release/bundle-command.js", ...packageFiles]
    .map(describeFiles)
    .join("");
}

const { packageManager } = JSON.parse(read("package.json"));
runIfChanged(
  "installed",
  () => read("pnpm-lock.yaml"),
  `npx --yes ${packageManager} install --frozen-lockfile --ignore-scripts --config.confirmModulesPurge=false`,
);
if (process.argv.includes("--build")) runIfChanged("built", buildState, "turbo run build --output-logs=errors-only");
