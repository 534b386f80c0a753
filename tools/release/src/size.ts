// Prints what the built packages add to a browser bundle, minified and gzipped, and fails above a budget.
import { SourceMap } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { report } from "./process.js";
import { CORE, findPackages, isHost, isPass, ROOT } from "./workspace.js";

const KB = 1000;
/** Budgets are for what a user bundles. Nobody bundles the whole of core. */
const BUDGETS = {
  pass: 5 * KB,
  backend: 15 * KB,
  passesOnCore: 45 * KB,
  spirvToWgsl: 130 * KB,
  wgslSource: 55 * KB,
  glslToWgsl: 160 * KB,
  wgslToGlsl: 150 * KB,
};
const BACKEND = "@nir/backend";
const PARSER = /core\/src\/text\/(parse|lex)/;
/** What the lean route does without, and what brings it back. */
const GENERAL: readonly (readonly [RegExp, string])[] = [
  [/core\/src\/ir\/slot-names/, "use uncheckedVariable and uncheckedStruct, not createVariable and structType"],
  [/core\/src\/intrinsics\/general/, "use instr.info or declaredIntrinsic, not intrinsicInfo or systemValueIntrinsic"],
  [/spirv\/src\/(grammar\/naming|read\/features)/, "reach it through the module's dialect"],
  [
    /compiler\/src\/pipelines\/(amd|scalar|size)|source\/src\/generate/,
    "a call at the top level is kept, unless it is to a named function and marked pure",
  ],
];

interface Bundle {
  readonly code: string;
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
    code: code.text,
    minified: code.contents.length,
    gzipped: gzipSync(code.contents, { level: 9 }).length,
    sources: [...sources],
  };
}

const faults: string[] = [];
const kilobytes = (bytes: number): string => `${(bytes / KB).toFixed(1)} KB`;

function row(what: string, { minified, gzipped }: Bundle, budget?: number): void {
  const verdict = budget ? `${kilobytes(budget)}${gzipped > budget ? ", missed" : ""}` : "";
  console.log(`| ${what} | ${kilobytes(minified)} | ${kilobytes(gzipped)} | ${verdict} |`);
  if (budget && gzipped > budget) faults.push(`${what} takes ${kilobytes(gzipped)}, over ${kilobytes(budget)}`);
}

function forbidParser(what: string, { sources }: Bundle): void {
  const shipped = sources.filter((source) => PARSER.test(source));
  if (shipped.length > 0) faults.push(`${what} parses no text, but ships code from ${shipped.join(", ")}`);
}

/** Tests load all of core, so they cannot notice that a lean bundle builds an intrinsic which it does not declare. */
function checkLean(what: string, { code, sources }: Bundle, intrinsics: readonly string[]): void {
  for (const [pattern, remedy] of GENERAL) {
    const shipped = sources.find((source) => pattern.test(source));
    if (shipped) faults.push(`${what} ships code from ${shipped}: ${remedy}`);
  }
  for (const name of intrinsics) {
    const builds = new RegExp(`\\.${name.replaceAll("_", "_?")}\\(|\\.intrinsic\\("${name}"`, "i");
    if (builds.test(code) && !new RegExp(`[{,]${name}:`).test(code))
      faults.push(`${what} builds ${name}, but lacks it`);
  }
}

console.log("| Bundle | Minified | Gzipped | Budget |\n|---|--:|--:|--:|");
const core = await bundle(`export * from "${CORE}";`);
row(`${CORE}, whole`, core);
if (!core.sources.some((source) => PARSER.test(source))) faults.push(`No source file of core matches ${PARSER}`);

const parsing = ["parse", "parseAll"];
const exported = await import(pathToFileURL(join(ROOT, "packages/core/dist/index.js")).href);
const rest = Object.keys(exported).filter((name) => !parsing.includes(name));
const withoutParser = await bundle(`export { ${rest} } from "${CORE}";`);
row(`${CORE}, without the text parser`, withoutParser);
forbidParser("The rest of core", withoutParser);

const libraries = findPackages().filter((library) => !isHost(library) && library.manifest.name !== CORE);
for (const library of libraries) {
  const { name } = library.manifest;
  row(
    `${name}, on top of core`,
    await bundle(`export * from "${name}";`, [CORE]),
    isPass(library) ? BUDGETS.pass : name === BACKEND ? BUDGETS.backend : undefined,
  );
}

// Each pass of the kit can be bundled alone. A descriptor that is left in would keep its whole pass.
for (const kit of ["backend", "lower"]) {
  const library = await import(pathToFileURL(join(ROOT, `packages/${kit}/dist/index.js`)).href);
  const names: string[] = library[`${kit}Passes`].map(({ name }: { name: string }) => name);
  // That one is there to run the others.
  for (const name of names.filter((it) => it !== "lower-for-target")) {
    const own = name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());
    // The function of a listed pass may be core's.
    if (!(own in library)) continue;
    const { code } = await bundle(`export { ${own} } from "@nir/${kit}";`, [CORE]);
    const others = names.filter((other) => other !== name && code.includes(`"${other}"`));
    if (others.length > 0) faults.push(`${own} alone also ships ${others.join(", ")}`);
  }
}

const passes = libraries.filter(isPass).map(({ manifest }) => `export * from "${manifest.name}";`);
const application = await bundle(`export { Builder, print, validate } from "${CORE}"; ${passes.join(" ")}`);
row("Builder, validator, printer and every single pass", application, BUDGETS.passesOnCore);
forbidParser("An application of the builder and the passes", application);

const translator = await bundle('export { spirvToWgsl } from "@nir/compiler";');
row("spirvToWgsl, with core", translator, BUDGETS.spirvToWgsl);
forbidParser("spirvToWgsl", translator);
checkLean("spirvToWgsl", translator, exported.intrinsicOps());

const fromGlsl = await bundle('export { glslToWgsl } from "@nir/compiler";');
row("glslToWgsl, with core", fromGlsl, BUDGETS.glslToWgsl);
forbidParser("glslToWgsl", fromGlsl);
checkLean("glslToWgsl", fromGlsl, exported.intrinsicOps());

const validator = await bundle('export { reflectWgsl, validateWgsl } from "@nir/wgsl-source";');
row("validateWgsl and reflectWgsl", validator, BUDGETS.wgslSource);
if (validator.sources.some((source) => /\/minify\/|core\/src/.test(source))) {
  faults.push("validateWgsl and reflectWgsl ship code of the minifier or of core");
}

const toGlsl = await bundle('export { wgslToGlsl } from "@nir/compiler";');
row("wgslToGlsl, with core", toGlsl, BUDGETS.wgslToGlsl);
forbidParser("wgslToGlsl", toGlsl);
checkLean("wgslToGlsl", toGlsl, exported.intrinsicOps());

console.log();
report("sizes", faults);
