import { createRspackPlugin } from "unplugin";
import { webpackLikeHooks } from "./bundlers/webpack-like.js";
import { Loader } from "./loader.js";
import type { Options } from "./options.js";

/** Lets Rspack import shaders. */
export default function nir(options: Options = {}): { apply(compiler: object): void } {
  const loader = new Loader(options);
  return createRspackPlugin((_, meta) => {
    if (meta.framework !== "rspack") throw new Error("@nir/unplugin/rspack works only in Rspack");
    return webpackLikeHooks(loader, meta.rspack.compiler);
  })();
}
