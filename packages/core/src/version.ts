import { usageError } from "./errors.js";
import type { Shader } from "./ir/shader.js";

/** The version of this copy of `@nir/core`. */
export const coreVersion: string = "0.1.0";

/** Stamped on every shader, so that one made by another copy of core is recognised. */
export const thisCore = { version: coreVersion };

/** The last `minVersion` that was found to be met. Every pass asks on every call, and most ask for the same. */
let met = coreVersion;

function rank(version: string): number {
  return version.split(".", 3).reduce((sum, part) => sum * 1e4 + Number.parseInt(part, 10), 0);
}

/**
 * Throws a usage error, which says how to fix it, unless `shader` is a shader made by this copy of core and this copy
 * is at least `minVersion`. A published pass calls it first. `"next"` stands for a core that is not released yet, and
 * any copy meets it.
 */
export function requireCore(shader: Shader, packageName: string, minVersion: string = coreVersion): void {
  const core = shader?.core;
  if (!core) throw usageError(`${packageName} needs a Shader, such as parse() or readSpirv() gives`);
  if (core !== thisCore) {
    throw usageError(
      `two copies of @nir/core are loaded: the shader comes from one (${core.version}) and ${packageName} uses another (${coreVersion}). ` +
        'Find them with "npm ls @nir/core" and keep one, with "npm dedupe" or an override',
    );
  }
  if (minVersion === met || minVersion === coreVersion || minVersion === "next") return;
  if (rank(coreVersion) < rank(minVersion)) {
    throw usageError(
      `${packageName} needs @nir/core ${minVersion} or later, but ${coreVersion} is installed. Run "npm install @nir/core@latest"`,
    );
  }
  met = minVersion;
}
