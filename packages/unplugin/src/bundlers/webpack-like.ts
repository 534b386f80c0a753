import type { UnpluginOptions } from "unplugin";
import type { Loader } from "../loader.js";
import { FOREIGN_QUERY } from "../query.js";
import { sharedHooks } from "./hooks.js";

/** What the compilers of webpack and Rspack have in common. */
interface Compiler {
  readonly context: string;
  readonly options: { readonly mode?: string; readonly module: { readonly rules: readonly unknown[] } };
}

export function webpackLikeHooks(loader: Loader, compiler: Compiler): UnpluginOptions {
  // The rule that unplugin has just put first makes JavaScript of every shader. Those that are asked for as files are not ours.
  const narrowRule = (): void => {
    Object.assign(compiler.options.module.rules[0] as object, {
      dependency: { not: ["url"] },
      resourceQuery: { not: [FOREIGN_QUERY] },
      include: (path: string) => loader.takes(path),
    });
  };
  const hooks = sharedHooks(loader, (id, context) => {
    const { mode = "production" } = compiler.options;
    const loaded = loader.load(id, { root: compiler.context, isProduction: mode === "production" });
    const native = context.getNativeBuildContext?.();
    const module = native && "loaderContext" in native ? native.loaderContext : undefined;
    for (const path of loaded.files.found) module?.addDependency(path);
    for (const path of loaded.files.missing) module?.addMissingDependency(path);
    return loaded;
  });
  return { ...hooks, webpack: narrowRule, rspack: narrowRule };
}
