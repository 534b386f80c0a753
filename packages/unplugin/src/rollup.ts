import { createRollupPlugin } from "unplugin";
import { BuildWatcher } from "./bundlers/build-watcher.js";
import { sharedHooks } from "./bundlers/hooks.js";
import { Loader } from "./loader.js";
import type { Options } from "./options.js";
import { splitId } from "./query.js";

/** Lets Rollup import shaders. Rollup has no modes, so a build is for production unless it watches or `NODE_ENV` says otherwise. */
export default function nir(options: Options = {}): { name: string } {
  const loader = new Loader(options);
  const buildWatcher = new BuildWatcher();
  let isProduction = true;
  const hooks = sharedHooks(loader, (id, context) => {
    const loaded = loader.load(id, { root: process.cwd(), isProduction });
    buildWatcher.add(loaded.files, context);
    return loaded;
  });
  return createRollupPlugin<undefined, false>(() => ({
    ...hooks,
    rollup: {
      buildStart() {
        const mode = process.env.NODE_ENV;
        isProduction = mode === "production" || (mode !== "development" && !this.meta.watchMode);
      },
      closeWatcher: () => buildWatcher.close(),
      // Rollup itself takes a query for a part of the file's name.
      async resolveId(source, importer, settings) {
        const [path, query] = splitId(source, loader.pattern);
        if (!query || !loader.pattern.test(path)) return null;
        const found = await this.resolve(path, importer, settings);
        const id = `${found?.id}?${query}`;
        return found && loader.takes(id) ? { ...found, id } : null;
      },
    },
  }))() as { name: string };
}
