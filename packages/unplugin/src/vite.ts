import { createVitePlugin } from "unplugin";
import { type Environment, isFileLoadingAllowed, normalizePath, type ResolvedConfig, type ViteDevServer } from "vite";
import { type Context, firstMissing, sharedHooks } from "./bundlers/hooks.js";
import { type Loaded, Loader } from "./loader.js";
import type { Options } from "./options.js";
import { ShaderError } from "./shader/errors.js";

/** The overlay and the terminal show an error's first line as its message, and the others as its frame. */
function forOverlay({ message, loc }: ShaderError): ShaderError {
  const [heading, ...frame] = message.split("\n");
  return Object.assign(new ShaderError(heading, loc), { id: loc?.file, frame: frame.join("\n") });
}

/** Lets Vite import shaders. */
export default function nir(options: Options = {}): { name: string } {
  const loader = new Loader(options);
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
    const loaded = loader.load(id, { root, isProduction, refusal });
    const { found, missing } = loaded.files;
    dependencies.set(id, [...found, ...missing].map(normalizePath));
    const watched = [...found, ...[...missing].map(firstMissing)].map(normalizePath);
    watcher.add(watched.filter((path) => !path.startsWith(`${root}/`) && !refusal(path)));
    return loaded.error ? { ...loaded, error: forOverlay(loaded.error) } : loaded;
  }

  const hooks = sharedHooks(loader, (id, context) => {
    if (server) return serve(id, server, (context as Context & { environment: Environment }).environment);
    const loaded = loader.load(id, { root: config.root, isProduction: config.isProduction });
    const { found, missing } = loaded.files;
    for (const path of [...found, ...[...missing].map(firstMissing)]) context.addWatchFile(path);
    return loaded;
  });

  return createVitePlugin<undefined, false>(() => ({
    ...hooks,
    vite: {
      // A worker is bundled apart, with only the plugins that are listed for it.
      config: () => ({ worker: { plugins: () => [nir(options)] } }),
      configResolved(resolved) {
        config = resolved;
      },
      configureServer(started) {
        server = started;
      },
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
