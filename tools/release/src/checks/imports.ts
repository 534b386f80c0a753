import { readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { CORE, filesUnder, findPackages, importsOf, isHost, isPass, type Package } from "../workspace.js";

/** Why source that is published may not import the package or built-in module `name`, if it may not. */
function publishedImportFault(owner: Package, name: string): string | undefined {
  const { manifest } = owner;
  if (isPass(owner) && name !== CORE) return `a pass may import only ${CORE}`;
  if (!isHost(owner) && !name.startsWith("@nir/")) return "a library may import only other @nir packages";
  // The command bundles what it imports, so it needs that only to be built.
  const declared = manifest.bin ? manifest.devDependencies : { ...manifest.dependencies, ...manifest.peerDependencies };
  if (name.startsWith("node:") || declared?.[name]) return undefined;
  return `it is not a dependency of ${manifest.name}`;
}

/**
 * Finds imports under `root` that reach into another package, and imports in published source that break the layering:
 * a pass imports only core, and a library only the @nir packages that it declares.
 */
export function checkImports(root: string): string[] {
  const packages = findPackages(join(root, "packages"));
  const holder = (path: string): Package | undefined => packages.find(({ folder }) => path.startsWith(folder + sep));

  function faultOf(file: string, specifier: string): string | undefined {
    const owner = holder(file);
    const published = owner !== undefined && file.startsWith(join(owner.folder, "src") + sep);
    if (specifier.startsWith(".")) {
      const target = holder(resolve(dirname(file), specifier));
      if (target === owner) return undefined;
      if (target) return `it is internal to ${target.manifest.name}`;
      return published ? "it is outside the package" : undefined;
    }
    const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
    const target = packages.find(({ manifest }) => manifest.name === name);
    if (target && !target.manifest.exports?.[`.${specifier.slice(name.length)}`]) return `it is internal to ${name}`;
    return published ? publishedImportFault(owner, name) : undefined;
  }

  return ["packages", "tools", "examples"]
    .flatMap((folder) => filesUnder(join(root, folder), /\.[cm]?[jt]s$/))
    .flatMap((file) =>
      importsOf(readFileSync(file, "utf8")).flatMap((specifier) => {
        const fault = faultOf(file, specifier);
        return fault ? [`${relative(root, file)} imports "${specifier}", but ${fault}`] : [];
      }),
    );
}
