import * as nodeModule from "node:module";
import { resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import * as core from "@nir/core";
import { NirError } from "@nir/core";
import { inspect } from "../files/inputs.js";
import { errorCode } from "../files/system-error.js";
import { type HookData, initialize, resolve as resolveHook } from "./resolve-hook.js";

const USER_PREFIX = "nir-outside-pass:";
const CORE_KEY = "@nir/cli core";

let registered = false;

/** Returns the URL of a module that exports the copy of core that is bundled here. */
function shareCore(): string {
  Reflect.set(globalThis, Symbol.for(CORE_KEY), core);
  const source = `export const { ${Object.keys(core)} } = globalThis[Symbol.for("${CORE_KEY}")];`;
  return `data:text/javascript,${encodeURIComponent(source)}`;
}

function registerHooks(): void {
  if (registered) return;
  const data: HookData = {
    core: shareCore(),
    prefix: USER_PREFIX,
    folder: pathToFileURL(process.cwd() + sep).href,
  };
  // Node 26 warns that `register` is deprecated; Node 20 has nothing else.
  const { registerHooks: registerHere } = nodeModule as { registerHooks?: (hooks: object) => void };
  if (registerHere && Number.parseInt(process.versions.node, 10) >= 25) {
    initialize(data);
    registerHere({ resolve: resolveHook });
  } else nodeModule.register(new URL("resolve-hook.js", import.meta.url), { data });
  registered = true;
}

/** Node would end quietly, and with status 0, if a module awaited something that never comes. */
function unlessStuck<T>(loading: Promise<T>): Promise<T> {
  return new Promise((succeed, fail) => {
    const giveUp = (): void => fail(new Error("it awaits something that never settles"));
    process.once("beforeExit", giveUp);
    loading.then(succeed, fail).finally(() => process.off("beforeExit", giveUp));
  });
}

/**
 * Loads a file, or a package that is installed in the current folder or above it, and returns its exports;
 * or `undefined` if there is no such package. Its imports of `@nir/core` get the command's own copy.
 */
export async function importOutside(name: string, isPath: boolean): Promise<Record<string, unknown> | undefined> {
  if (isPath && !inspect(name)?.isFile()) throw new NirError("usage", `cannot load the pass ${name}: no such file`);
  registerHooks();
  try {
    return await unlessStuck(import(isPath ? pathToFileURL(resolve(name)).href : USER_PREFIX + name));
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    const packageName = name.split("/", name.startsWith("@") ? 2 : 1).join("/");
    if (errorCode(error) === "ERR_MODULE_NOT_FOUND" && message.includes(`package '${packageName}'`)) return undefined;
    const tooOld = message.includes("'@nir/core' does not provide") ? "; it may need a newer @nir/cli" : "";
    throw new NirError("usage", `cannot load the pass ${name}: ${message}${tooOld}`, {}, { cause: error });
  }
}
