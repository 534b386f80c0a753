import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { installed, inTemporaryFolder, run } from "../process.js";
import { CORE, entryPoints, type Package } from "../workspace.js";

/** The libraries that work on source text alone, and must not make their users install the IR. */
const WITHOUT_CORE = ["@nir/source", "@nir/wgsl-source"];

/** Packs a built package into `destination`, as it would be published, and returns the tarball's path and files. */
export async function pack({ folder }: Package, destination: string): Promise<{ tarball: string; files: string[] }> {
  const json = await run(installed("pnpm"), ["pack", "--json", "--pack-destination", destination], { cwd: folder });
  const { filename, files } = JSON.parse(json) as { filename: string; files: { path: string }[] };
  return { tarball: filename, files: files.map(({ path }) => path) };
}

/** Finds what the manifest, the README or the list of published `files` of a package lacks. */
export function checkContents(subject: Package, files: readonly string[]): string[] {
  const { folder, manifest } = subject;
  const readme = existsSync(join(folder, "README.md")) ? readFileSync(join(folder, "README.md"), "utf8") : "";
  const standsOnCore = !manifest.bin && manifest.name !== CORE && !WITHOUT_CORE.includes(manifest.name);
  const built = entryPoints(subject).flatMap((entry) =>
    [".js", ".js.map", ".d.ts"].map((end) => `dist/${entry}${end}`),
  );
  const requirements: [string, unknown][] = [
    ["an exports map", manifest.exports],
    ["sideEffects: false", manifest.sideEffects === false],
    ["a files list", manifest.files],
    ["engines.node", manifest.engines?.node],
    ["a license field", manifest.license],
    [
      `${CORE} as a peer dependency only`,
      !standsOnCore || (manifest.peerDependencies?.[CORE] && !manifest.dependencies?.[CORE]),
    ],
    ["an install line in its README", new RegExp(`npm i(nstall)? .*${manifest.name}(?![\\w-])`).test(readme)],
    ["an example that runs in its README", /^```(js|ts|sh run)$/m.test(readme)],
    ...["LICENSE", "README.md", ...built].map((file): [string, unknown] => [
      `${file} in its tarball`,
      files.includes(file),
    ]),
  ];
  return requirements.filter(([, met]) => !met).map(([what]) => `${manifest.name} needs ${what}`);
}

async function checkTypes({ manifest }: Package, tarball: Uint8Array): Promise<string[]> {
  const result = await checkPackage(createPackageFromTarballData(tarball));
  if (!result.types) return [`${manifest.name}: attw finds no types`];
  // The packages are ESM only, so what `require` would find does not matter.
  return result.problems
    .filter((problem) => !("resolutionKind" in problem && /^node(10|16-cjs)$/.test(problem.resolutionKind)))
    .filter((problem) => !("resolutionOption" in problem && problem.resolutionOption === "node10"))
    .map(
      (problem) =>
        `${manifest.name}: attw finds ${JSON.stringify(problem, ["kind", "entrypoint", "fileName", "moduleSpecifier"])}`,
    );
}

/** Packs a built package, and holds the tarball against publint, Are the Types Wrong and our own requirements. */
export function checkPackaging(subject: Package): Promise<string[]> {
  return inTemporaryFolder(async (folder) => {
    const { tarball, files } = await pack(subject, folder);
    const bytes = new Uint8Array(readFileSync(tarball));
    const { messages, pkg } = await publint({ pack: { tarball: bytes.buffer }, level: "warning", strict: true });
    return [
      ...checkContents(subject, files),
      ...messages.map((message) => `${subject.manifest.name}: ${formatMessage(message, pkg)}`),
      ...(entryPoints(subject).length > 0 ? await checkTypes(subject, bytes) : []),
    ];
  });
}
