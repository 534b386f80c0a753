import type { OnLoadResult, PartialMessage, PluginBuild } from "esbuild";
import { createEsbuildPlugin } from "unplugin";
import { NAME } from "./bundlers/hooks.js";
import { type Loaded, Loader } from "./loader.js";
import type { Options } from "./options.js";
import type { ShaderError } from "./shader/errors.js";

function messageOf({ message, loc, lineText = "" }: ShaderError): PartialMessage {
  if (!loc) return { text: message };
  // esbuild shows the line and the mark itself, and counts columns in bytes from 0.
  const [text, , , ...rest] = message.split("\n");
  const column = Buffer.byteLength(lineText.slice(0, loc.column - 1));
  return { text, location: { ...loc, column, lineText }, notes: rest.length > 0 ? [{ text: rest.join("\n") }] : [] };
}

/** It is spelt in parts, or a tool that loads this file would take it for this file's own. */
function inlineComment(map: object): string {
  const url = `data:application/json;base64,${Buffer.from(JSON.stringify(map)).toString("base64")}`;
  return ["//# sourceMappingURL", url].join("=");
}

function resultOf({ module, error, warnings, files }: Loaded): OnLoadResult {
  const always = { watchFiles: [...files.found, ...files.missing], warnings: warnings.map((text) => ({ text })) };
  if (error) return { ...always, errors: [messageOf(error)] };
  return { ...always, contents: module.code + inlineComment(module.map), loader: "js" };
}

/** Lets esbuild import shaders. A build is for production if it minifies, or if `NODE_ENV` says so. */
export default function nir(options: Options = {}): { name: string; setup(build: object): void } {
  const loader = new Loader(options);
  // An error from unplugin's own hook would lack the text of its line, without which esbuild prints the wrong column.
  const setup = (build: PluginBuild): void => {
    const { absWorkingDir: root = process.cwd(), minify, minifyWhitespace, define } = build.initialOptions;
    const mode = define?.["process.env.NODE_ENV"]?.slice(1, -1) ?? process.env.NODE_ENV;
    const isProduction = !!(minify || minifyWhitespace) || mode === "production";
    build.onLoad({ filter: loader.pattern, namespace: "file" }, ({ path, suffix }) =>
      loader.takes(path + suffix) ? resultOf(loader.load(path + suffix, { root, isProduction })) : undefined,
    );
  };
  return createEsbuildPlugin(() => ({ name: NAME, esbuild: { setup } }))();
}
