import type { UnpluginBuildContext, UnpluginContext, UnpluginOptions } from "unplugin";
import type { Loaded, Loader } from "../loader.js";

export const NAME = "nir";

export type Context = UnpluginBuildContext & UnpluginContext;

/** The hooks that all bundlers but esbuild share. `load` compiles an import, and watches its files in the bundler's way. */
export function sharedHooks(loader: Loader, load: (id: string, context: Context) => Loaded): UnpluginOptions {
  return {
    name: NAME,
    load: {
      filter: { id: loader.pattern },
      handler(id) {
        if (!loader.takes(id)) return undefined;
        const { module, error, warnings } = load(id, this);
        for (const warning of warnings) this.warn(warning);
        if (error) throw error;
        return { code: module.code, map: module.map };
      },
    },
  };
}
