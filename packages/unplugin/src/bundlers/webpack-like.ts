import type { UnpluginOptions } from "unplugin";
import type { Loaded, Loader } from "../loader.js";
import { FOREIGN_QUERY } from "../query.js";
import { sharedHooks } from "./hooks.js";

/** What the compilers of webpack and Rspack have in common. */
interface Compiler {
  readonly context: string;
  readonly options: {
    readonly mode?: string;
    readonly cache?: boolean | { readonly type?: string };
    readonly experiments?: object;
    readonly module: { readonly rules: readonly unknown[] };
  };
}

/** Whether modules outlive the process. Rspack 1 has its setting among the experiments. */
function hasLastingCache({ options }: Compiler): boolean {
  return [options, options.experiments as Pick<Compiler["options"], "cache"> | undefined].some(
    (it) => typeof it?.cache === "object" && it.cache.type !== "memory",
  );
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
  // A cache on disk knows nothing of the plugin's options, and would give the code of other defines. So shaders stay out of it, and
  // are kept here for a watcher, which then asks for each of them at every rebuild.
  const kept = new Map<string, Loaded>();
  const hooks = sharedHooks(loader, (id, context) => {
    const { mode = "production" } = compiler.options;
    const before = kept.get(id);
    const loaded =
      before?.module && before.files.areUnchanged()
        ? before
        : loader.load(id, { root: compiler.context, isProduction: mode === "production" });
    const native = context.getNativeBuildContext?.();
    const module = native && "loaderContext" in native ? native.loaderContext : undefined;
    if (hasLastingCache(compiler)) {
      module?.cacheable(false);
      kept.set(id, loaded);
    }
    for (const path of loaded.files.found) module?.addDependency(path);
    for (const path of loaded.files.missing) module?.addMissingDependency(path);
    return loaded;
  });
  return { ...hooks, webpack: narrowRule, rspack: narrowRule };
}
