// Builds the package in the current folder: one bundle for each entry point, since loading many small modules is
// what makes a command start slowly, and the declarations that those entry points reach.
import { cpSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { build } from "esbuild";
import { installed, inTemporaryFolder, run, writeFiles } from "./process.js";
import { entryPoints, importsOf, type Package, readPackage } from "./workspace.js";

async function bundle(folder: string, sources: readonly string[]): Promise<void> {
  const { outputFiles } = await build({
    entryPoints: sources.map((source) => join(folder, source)),
    entryNames: "[name]",
    outdir: join(folder, "dist"),
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "neutral",
    target: "es2022",
    packages: "external",
    // With `paths`, the other packages would count as files of this one.
    external: ["@nir/*"],
    // This inlines numeric constants, which a bundle would otherwise hold in variables that V8 cannot fold.
    minifySyntax: true,
    sourcemap: true,
    logLevel: "warning",
    write: false,
  });
  // esbuild leaves comments and regular expressions as they are, and V8 reads a file of plain ASCII much faster.
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  for (const { path, text } of outputFiles) {
    writeFiles(folder, { [relative(folder, path)]: text.replace(/[\u0080-\uffff]/g, escaped) });
  }
}

async function declare(library: Package): Promise<void> {
  const { folder } = library;
  const entries = entryPoints(library);
  await inTemporaryFolder(async (emitted) => {
    // Without `paths`, other packages are seen through their own declarations and are not emitted again.
    const compilerOptions = {
      paths: {},
      noEmit: false,
      noCheck: true,
      declaration: true,
      emitDeclarationOnly: true,
      rootDir: join(folder, "src"),
      outDir: emitted,
    };
    const files = entries.map((entry) => join(folder, "src", `${entry}.ts`));
    writeFiles(emitted, {
      "tsconfig.json": { extends: join(folder, "tsconfig.json"), compilerOptions, files, include: [] },
    });
    await run(installed("tsc"), ["-p", emitted]);

    const reached = new Set(entries.map((entry) => `${entry}.d.ts`));
    for (const name of reached) {
      for (const specifier of importsOf(readFileSync(join(emitted, name), "utf8"))) {
        if (specifier.startsWith(".")) reached.add(join(dirname(name), specifier.replace(/\.js$/, ".d.ts")));
      }
      mkdirSync(dirname(join(folder, "dist", name)), { recursive: true });
      cpSync(join(emitted, name), join(folder, "dist", name));
    }
  });
}

const current = readPackage(process.cwd());
rmSync(join(current.folder, "dist"), { recursive: true, force: true });
const exported = entryPoints(current).map((entry) => `src/${entry}.ts`);
await declare(current);
await bundle(current.folder, exported);
