// Each bundler behind one interface. It bundles a project's main.js into out/main.mjs, with a source map.
import { pathToFileURL } from "node:url";

const ENTRY = "main.js";

function webpackLike(load) {
  const create = async ({ root, path }, options, isProduction, settings = {}) => {
    const [bundler, plugin] = await load();
    return bundler.default({
      context: root,
      entry: `./${ENTRY}`,
      mode: isProduction ? "production" : "development",
      devtool: "source-map",
      optimization: { minimize: isProduction },
      experiments: { outputModule: true },
      output: { path: path("out"), filename: "main.mjs", module: true, library: { type: "module" } },
      module: { rules: [{ resourceQuery: /raw/, type: "asset/source" }] },
      plugins: [plugin.default(options)],
      ...settings,
    });
  };
  const outcome = (error, stats) => {
    const { errors = [error], warnings = [] } = stats?.toJson({ all: false, errors: true, warnings: true }) ?? {};
    return { error: errors[0], warnings: warnings.map(({ message }) => message) };
  };
  return {
    async build(...args) {
      const compiler = await create(...args);
      return new Promise((resolve) => compiler.run((...result) => compiler.close(() => resolve(outcome(...result)))));
    },
    async watch(folder, options, onEnd, settings) {
      const watching = (await create(folder, options, false, settings)).watch({}, (...result) =>
        onEnd(outcome(...result).error),
      );
      return () => new Promise((resolve) => watching.close(resolve));
    },
  };
}

async function attempt(job) {
  const warnings = [];
  const error = await job((warning) => warnings.push(warning.message ?? warning)).then(
    () => undefined,
    (thrown) => thrown,
  );
  return { error, warnings };
}

function followWatcher(watcher, onEnd) {
  watcher.on("event", (event) => {
    if (event.code === "ERROR" || event.code === "BUNDLE_END") onEnd(event.error);
  });
  return () => watcher.close();
}

async function inMode(isProduction, job) {
  const before = process.env.NODE_ENV;
  process.env.NODE_ENV = isProduction ? "production" : "development";
  return job().finally(() => Object.assign(process.env, { NODE_ENV: before }));
}

async function viteBuild({ root }, options, onwarn, watch) {
  const [{ build }, plugin] = await Promise.all([import("vite"), import("@nir/unplugin/vite")]);
  const lib = { entry: ENTRY, formats: ["es"], fileName: () => "main.mjs" };
  // Vite's comments give each module's path from the working folder, which could otherwise spell out the whole root.
  const rolldownOptions = { cwd: root, onwarn };
  return build({
    root,
    configFile: false,
    logLevel: "silent",
    plugins: [plugin.default(options)],
    build: { lib, outDir: "out", minify: false, sourcemap: true, watch, rolldownOptions },
  });
}

async function rollupConfig({ root, path }, options) {
  const plugin = await import("@nir/unplugin/rollup");
  const output = { file: path("out/main.mjs"), sourcemap: true };
  return { input: path(ENTRY), plugins: [plugin.default({ root, ...options })], output };
}

async function esbuildConfig({ root }, options, minify) {
  const plugin = await import("@nir/unplugin/esbuild");
  const output = { outfile: "out/main.mjs", format: "esm", sourcemap: true, logLevel: "silent" };
  return {
    absWorkingDir: root,
    entryPoints: [ENTRY],
    bundle: true,
    minify,
    plugins: [plugin.default(options)],
    ...output,
  };
}

export const BUNDLERS = {
  vite: {
    build: (folder, options, isProduction) =>
      attempt((warn) => inMode(isProduction, () => viteBuild(folder, options, warn))),
    watch: async (folder, options, onEnd) => followWatcher(await viteBuild(folder, options, undefined, {}), onEnd),
  },
  rollup: {
    build: (folder, options, isProduction) =>
      attempt(async (onwarn) => {
        const [{ rollup }, config] = await Promise.all([import("rollup"), rollupConfig(folder, options)]);
        await (await inMode(isProduction, () => rollup({ ...config, onwarn }))).write(config.output);
      }),
    watch: async (folder, options, onEnd) =>
      followWatcher((await import("rollup")).watch(await rollupConfig(folder, options)), onEnd),
  },
  webpack: webpackLike(() => Promise.all([import("webpack"), import("@nir/unplugin/webpack")])),
  rspack: webpackLike(() => Promise.all([import("@rspack/core"), import("@nir/unplugin/rspack")])),
  esbuild: {
    build: (folder, options, isProduction) =>
      attempt(async (warn) => {
        const { warnings } = await (await import("esbuild")).build(await esbuildConfig(folder, options, isProduction));
        for (const { text } of warnings) warn(text);
      }),
    async watch(folder, options, onEnd) {
      const config = await esbuildConfig(folder, options, false);
      const setup = (build) => build.onEnd(({ errors }) => void onEnd(errors[0] && { message: errors[0].text }));
      const context = await (await import("esbuild")).context({
        ...config,
        plugins: [...config.plugins, { name: "end", setup }],
      });
      await context.watch();
      return () => context.dispose();
    },
  },
};

let runs = 0;

/** The exports of a project's bundle. */
export function run({ path }) {
  return import(/* @vite-ignore */ `${pathToFileURL(path("out/main.mjs")).href}?run=${runs++}`);
}
