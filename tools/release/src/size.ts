// Prints what the built packages add to a browser bundle, minified and gzipped, and fails above a budget.
// With `--translator-up-to KB`, `spirvToWgsl` is still reported if it misses its budget, but fails only above that size.
import { SourceMap } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { report } from "./process.js";
import { CORE, entryPoints, findPackages, isPass, ROOT } from "./workspace.js";

const KB = 1000;
/** Budgets are for what a user bundles. Nobody bundles the whole of core. */
const BUDGETS = { pass: 5 * KB, passesOnCore: 45 * KB, spirvToWgsl: 130 * KB };
const PARSER = /core\/src\/text\/(parse|lex)/;

interface Bundle {
  readonly minified: number;
  readonly gzipped: number;
  /** The source files of which some code is in the bundle. */
  readonly sources: readonly string[];
}

async function bundle(contents: string, external: string[] = []): Promise<Bundle> {
  const { outputFiles } = await build({
    // That package depends on all the others, so they resolve from there as they would in an application.
    stdin: { contents, resolveDir: join(ROOT, "tools/integration") },
    tsconfigRaw: {},
    outfile: join(ROOT, "application.js"),
    write: false,
    bundle: true,
    minify: true,
    format: "esm",
    platform: "browser",
    sourcemap: "external",
    external,
  });
  const [mapFile, code] = outputFiles;
  const map = new SourceMap(JSON.parse(mapFile.text));
  const sources = new Set<string>();
  code.text.split("\n").forEach((text, line) => {
    for (let column = 0; column < text.length; column += 8) {
      const entry = map.findEntry(line, column);
      if ("originalSource" in entry) sources.add(entry.originalSource);
    }
  });
  return {
    minified: code.contents.length,
    gzipped: gzipSync(code.contents, { level: 9 }).length,
    sources: [...sources],
  };
}

const faults: string[] = [];
const kilobytes = (bytes: number): string => `${(bytes / KB).toFixed(1)} KB`;

function row(what: string, { minified, gzipped }: Bundle, budget?: number, limit = budget): void {
  const verdict = budget ? `${kilobytes(budget)}${gzipped > budget ? ", missed" : ""}` : "";
  console.log(`| ${what} | ${kilobytes(minified)} | ${kilobytes(gzipped)} | ${verdict} |`);
  if (limit && gzipped > limit) faults.push(`${what} takes ${kilobytes(gzipped)}, over ${kilobytes(limit)}`);
}

function forbidParser(what: string, { sources }: Bundle): void {
  const shipped = sources.filter((source) => PARSER.test(source));
  if (shipped.length > 0) faults.push(`${what} parses no text, but ships code from ${shipped.join(", ")}`);
}

console.log("| Bundle | Minified | Gzipped | Budget |\n|---|--:|--:|--:|");
const core = await bundle(`export * from "${CORE}";`);
row(`${CORE}, whole`, core);
if (!core.sources.some((source) => PARSER.test(source))) faults.push(`No source file of core matches ${PARSER}`);

const parsing = ["parse", "parseAll"];
const rest = Object.keys(await import(pathToFileURL(join(ROOT, "packages/core/dist/index.js")).href)).filter(
  (name) => !parsing.includes(name),
);
const withoutParser = await bundle(`export { ${rest} } from "${CORE}";`);
row(`${CORE}, without the text parser`, withoutParser);
forbidParser("The rest of core", withoutParser);

const libraries = findPackages().filter((library) => entryPoints(library).length > 0 && library.manifest.name !== CORE);
for (const library of libraries) {
  const { name } = library.manifest;
  row(
    `${name}, on top of core`,
    await bundle(`export * from "${name}";`, [CORE]),
    isPass(library) ? BUDGETS.pass : undefined,
  );
}

const passes = libraries.filter(isPass).map(({ manifest }) => `export * from "${manifest.name}";`);
const application = await bundle(`export { Builder, print, validate } from "${CORE}"; ${passes.join(" ")}`);
row("Builder, validator, printer and every single pass", application, BUDGETS.passesOnCore);
forbidParser("An application of the builder and the passes", application);

const translator = await bundle('export { spirvToWgsl } from "@nir/compiler";');
const upTo = parseArgs({ options: { "translator-up-to": { type: "string" } } }).values["translator-up-to"];
row("spirvToWgsl, with core", translator, BUDGETS.spirvToWgsl, Number(upTo) * KB || BUDGETS.spirvToWgsl);
forbidParser("spirvToWgsl", translator);

console.log();
report("sizes", faults);
