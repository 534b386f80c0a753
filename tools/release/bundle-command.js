// Builds the `nir` command, with all the packages that it uses, from source. It is also the root package's `prepare`
// script, which lets `npm install` take the repository from a git URL; so it needs only the root's dependencies.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";

const root = fileURLToPath(new URL("../..", import.meta.url));
const cli = join(root, "packages/cli");

const common = {
  cwd: cli,
  tsconfig: join(root, "tsconfig.json"),
  platform: "node",
  transform: { target: "es2022" },
};

// Each `import()` in the source becomes a file of its own, so that a run parses only the code that its job needs.
const command = {
  ...common,
  input: ["src/main.ts", "src/batch/worker.ts"],
  preserveEntrySignatures: "allow-extension",
};
const { output: pieces } = await build({ ...command, write: false });

/** A group of all the modules that loading these sources of the command loads. */
function group(name, ...sources) {
  const ids = sources.map((source) => join(cli, "src", source));
  const loaded = new Set(pieces.filter(({ moduleIds }) => ids.some((id) => moduleIds.includes(id))));
  for (const { imports } of loaded) for (const piece of pieces) if (imports.includes(piece.fileName)) loaded.add(piece);
  const modules = new Set([...loaded].flatMap(({ moduleIds }) => moduleIds));
  return { name, test: (id) => modules.has(id) };
}

const { output } = await build({
  ...command,
  output: {
    dir: join(cli, "dist"),
    cleanDir: true,
    format: "cjs",
    strict: true,
    entryFileNames: "[name].cjs",
    chunkFileNames: "[name]-[hash].cjs",
    sourcemap: true,
    // Each file costs time too, so the commonest job has two: all that plans a run, and all that optimises SPIR-V.
    codeSplitting: {
      groups: [group("command", "main.ts", "commands/opt.ts"), group("optimize", "tasks/optimize.ts")],
      includeDependenciesRecursively: false,
    },
    // Functions and classes keep their names, for stack traces and profiles. V8 reads plain ASCII faster.
    minify: { compress: true, mangle: { keepNames: true }, codegen: { asciiOnly: true } },
  },
});

// Node takes hooks only from an ES module.
await build({ ...common, input: "src/passes/resolve-hook.ts", output: { dir: join(cli, "dist") } });

const moduleIds = output.flatMap((file) => file.moduleIds ?? []);
const libraries = new Set(moduleIds.flatMap((id) => /^.*node_modules[/\\](@[^/\\]+[/\\])?[^/\\]+/.exec(id)?.[0] ?? []));
const notices = [...libraries].sort().map((folder) => {
  const { name } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return `${name}\n\n${readFileSync(join(folder, "LICENSE"), "utf8")}`;
});
writeFileSync(join(cli, "dist/THIRD-PARTY-LICENSES"), notices.join("\n\n"));
