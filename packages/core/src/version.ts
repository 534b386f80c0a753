import { usageError } from "./errors.js";
import type { Shader } from "./ir/shader.js";

/** The version of this copy of `@nir/core`. */
export const coreVersion: string = "0.1.0";

/** Stamped on every shader, so that one made by another copy of core is recognised. */
export const thisCore = { version: coreVersion };

function isOlder(version: string, than: string): boolean {
  return version !== than && version.localeCompare(than, "en", { numeric: true }) < 0;
}

/**
 * Throws a usage error, which says how to fix it, unless `shader` is a shader made by this copy of core and this copy
 * is at least `minVersion`. A published pass calls it first.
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
  if (isOlder(coreVersion, minVersion)) {
    throw usageError(
      `${packageName} needs @nir/core ${minVersion} or later, but ${coreVersion} is installed. Run "npm install @nir/core@latest"`,
    );
  }
}
