import { register } from "node:module";
import { resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { NirError } from "@nir/core";
import { inspect } from "../files/inputs.js";
import { errorCode } from "../files/system-error.js";
import type { HookData } from "./resolve-hook.js";

const USER_PREFIX = "nir-outside-pass:";

let registered = false;

function registerHooks(): void {
  if (registered) return;
  const data: HookData = {
    core: new URL("./shared-core.js", import.meta.url).href,
    prefix: USER_PREFIX,
    folder: pathToFileURL(process.cwd() + sep).href,
  };
  register(new URL("./resolve-hook.js", import.meta.url), { data });
  registered = true;
}

/**
 * Loads a file, or a package that is installed in the current folder or above it, and returns its exports;
 * or `undefined` if there is no such package. Its imports of `@nir/core` get the command's own copy.
 */
export async function importOutside(name: string, isPath: boolean): Promise<Record<string, unknown> | undefined> {
  if (isPath && !inspect(name)?.isFile()) throw new NirError("usage", `cannot load the pass ${name}: no such file`);
  registerHooks();
  try {
    return await import(isPath ? pathToFileURL(resolve(name)).href : USER_PREFIX + name);
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    const packageName = name.split("/", name.startsWith("@") ? 2 : 1).join("/");
    if (errorCode(error) === "ERR_MODULE_NOT_FOUND" && message.includes(`package '${packageName}'`)) return undefined;
    const tooOld = message.includes("'@nir/core' does not provide") ? "; it may need a newer @nir/cli" : "";
    throw new NirError("usage", `cannot load the pass ${name}: ${message}${tooOld}`, {}, { cause: error });
  }
}
