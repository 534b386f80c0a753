// Module hooks, which an older Node runs on a thread of their own. They give an outside pass the command's copy of core,
// whether or not it has one installed, and find a pass package from the user's folder instead of ours.
import type { InitializeHook, ResolveHook } from "node:module";

/** What the hooks are registered with. */
export interface HookData {
  /** The module that exports the command's core. */
  readonly core: string;
  /** A prefix that marks a specifier as the user's. */
  readonly prefix: string;
  /** The folder from which the user's specifiers resolve. */
  readonly folder: string;
}

let settings: HookData;

export const initialize: InitializeHook<HookData> = (data) => {
  settings = data;
};

export const resolve: ResolveHook = (specifier, context, next) => {
  const { core, prefix, folder } = settings;
  if (specifier.startsWith(prefix)) return next(specifier.slice(prefix.length), { ...context, parentURL: folder });
  // `require` cannot load the shared core, which is an ES module.
  return next(specifier === "@nir/core" && [...context.conditions].includes("import") ? core : specifier, context);
};
