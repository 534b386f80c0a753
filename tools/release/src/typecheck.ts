// Type-checks the source of every package and tool, each with its own libraries and globals. Each sees the
// others through their built declarations, so that using a member marked as internal is an error.
import { join } from "node:path";
import { attempt, installed, report } from "./process.js";
import { entryPoints, filesUnder, findPackages, ROOT } from "./workspace.js";

for (const { folder, manifest } of [...findPackages(), ...findPackages(join(ROOT, "tools"))]) {
  if (filesUnder(join(folder, "src"), /\.ts$/).length === 0) continue;
  const { ok, output } = await attempt(installed("tsc"), ["--noEmit", "-p", folder, "--paths", "null"]);
  report(`types of ${manifest.name}`, ok ? [] : [output]);
}

// WebGPU's types for Node clash with the DOM's, so what the conformance run sends to a browser is checked apart.
const page = await attempt(installed("tsc"), ["--noEmit", "-p", join(ROOT, "tools/conformance/src/webgl/page")]);
report("types of the WebGL page", page.ok ? [] : [page.output]);

// Stripping internal members can leave declarations that refer to them, which only a user would otherwise find.
const declarations = findPackages().flatMap((library) =>
  entryPoints(library).map((entry) => join(library.folder, "dist", `${entry}.d.ts`)),
);
const flags = ["--ignoreConfig", "--noEmit", "--strict", "--module", "nodenext", "--lib", "es2022"];
const { ok, output } = await attempt(installed("tsc"), [...flags, ...declarations]);
report("published declarations", ok ? [] : [output]);
