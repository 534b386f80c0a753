import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { createVitePlugin } from "unplugin";
import { type Environment, isFileLoadingAllowed, normalizePath, type ResolvedConfig, type ViteDevServer } from "vite";
import { BuildWatcher } from "./bundlers/build-watcher.js";
import { type Context, sharedHooks } from "./bundlers/hooks.js";
import { type Loaded, Loader } from "./loader.js";
import type { Options } from "./options.js";
import { splitId } from "./query.js";
import { ShaderError } from "./shader/errors.js";

/** The overlay and the terminal show an error's first line as its message, and the others as its frame. */
function forOverlay({ message, loc }: ShaderError): ShaderError {
  // The overlay trims the frame, which would move its first line against the mark below it.
  const [heading, ...frame] = message.split(/\n ?/);
  return Object.assign(new ShaderError(heading, loc), { id: loc?.file, frame: frame.join("\n") });
}

/** Of a path that does not exist, the first part that does not. The server's watcher cannot wait for a file whose folder is missing too. */
function firstMissing(path: string): string {
  const folder = dirname(path);
  return folder === path || existsSync(folder) ? path : firstMissing(folder);
}

/** The server decodes the URL of a request, so a query with escapes travels in a form that this cannot change. */
function wrapQuery(path: string, query: string): string {
  return `${path}?nir-query=${Buffer.from(query).toString("hex")}`;
}

function unwrapQuery(id: string): string {
  return id.replace(/(?<=[?&])nir-query=([\da-f]+)/, (_, hex) => Buffer.from(hex, "hex").toString());
}

/** Lets Vite import shaders. */
export default function nir(options: Options = {}): { name: string } {
  const loader = new Loader(options);
  const buildWatcher = new BuildWatcher();
  let config: ResolvedConfig;
  let server: ViteDevServer | undefined;
  /** By id, the paths that a shader depends on. Vite's own graph has neither missing files nor those of a failed module. */
  const dependencies = new Map<string, string[]>();

  function serve(id: string, { watcher }: ViteDevServer, { config: own }: Environment): Loaded {
    const { root, isProduction } = config;
    // A page can ask the server for any path, and an error would show it the file's lines.
    const refusal = (path: string): string | undefined =>
      own.consumer === "server" || isFileLoadingAllowed(own, normalizePath(path))
        ? undefined
        : "Vite's server may not serve this file; add its folder to server.fs.allow";
    const loaded = loader.load(unwrapQuery(id), { root, isProduction, refusal });
    const { found, missing } = loaded.files;
    dependencies.set(id, [...found, ...missing].map(normalizePath));
    const watched = [...found, ...[...missing].map(firstMissing)].map(normalizePath);
    watcher.add(watched.filter((path) => !path.startsWith(`${root}/`) && !refusal(path)));
    return loaded.error ? { ...loaded, error: forOverlay(loaded.error) } : loaded;
  }

  const hooks = sharedHooks(loader, (id, context) => {
    if (server) return serve(id, server, (context as Context & { environment: Environment }).environment);
    const loaded = loader.load(id, { root: config.root, isProduction: config.isProduction });
    buildWatcher.add(loaded.files, context);
    return loaded;
  });

  return createVitePlugin<undefined, false>(() => ({
    ...hooks,
    vite: {
      // A worker is bundled apart, with only the plugins that are listed for it.
      config: () => ({ worker: { plugins: () => [nir(options)] } }),
      resolveId: {
        order: "pre",
        filter: { id: /\?.*%/ },
        async handler(source, importer, settings) {
          const [path, query] = splitId(source, loader.pattern);
          if (!server || !query.includes("%") || !loader.pattern.test(path)) return null;
          const found = await this.resolve(path, importer, settings);
          return found && loader.takes(`${found.id}?${query}`) ? { ...found, id: wrapQuery(found.id, query) } : null;
        },
      },
      configResolved(resolved) {
        config = resolved;
      },
      configureServer(started) {
        server = started;
      },
      closeWatcher: () => buildWatcher.close(),
      hotUpdate({ file, modules }) {
        const { moduleGraph } = this.environment;
        const shaders = [...dependencies].flatMap(([id, paths]) =>
          paths.includes(file) ? (moduleGraph.getModuleById(id) ?? []) : [],
        );
        // An update stops at a module that has never been analysed, as is one that failed when it was first loaded.
        for (const shader of shaders) shader.isSelfAccepting ??= false;
        return shaders.length > 0 ? [...new Set([...modules, ...shaders])] : undefined;
      },
    },
  }))() as { name: string };
}
