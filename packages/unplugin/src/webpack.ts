import { createWebpackPlugin } from "unplugin";
import { webpackLikeHooks } from "./bundlers/webpack-like.js";
import { Loader } from "./loader.js";
import type { Options } from "./options.js";

/** Lets webpack import shaders. */
export default function nir(options: Options = {}): { apply(compiler: object): void } {
  const loader = new Loader(options);
  return createWebpackPlugin((_, meta) => {
    if (meta.framework !== "webpack") throw new Error("@nir/unplugin/webpack works only in webpack");
    return webpackLikeHooks(loader, meta.webpack.compiler);
  })();
}
