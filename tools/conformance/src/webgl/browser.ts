import { join } from "node:path";
import { buildSync } from "esbuild";
import { type Browser, chromium, type Page } from "playwright-core";
import { CHROMIUM_FLAGS, findChromium } from "../toolchain/chromium.js";
import { ROOT } from "../toolchain/folders.js";
import type { Drawing, Picture, Program } from "./drawing.js";

/** Chromium's WebGL2, on SwiftShader. Starting it takes seconds, so open one for a whole run. */
export class Webgl {
  private readonly loaded = new Set<string>();

  private constructor(
    private readonly browser: Browser,
    private readonly page: Page,
  ) {}

  static async open(): Promise<Webgl> {
    // The variables that lead Dawn to lavapipe would also replace Chromium's own libraries and driver.
    const own = Object.entries(process.env).filter(([name]) => !/^(LD_LIBRARY_PATH$|VK_)/.test(name));
    const browser = await chromium.launch({
      executablePath: findChromium(),
      args: [...CHROMIUM_FLAGS, "--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
      env: Object.fromEntries(own),
    });
    return new Webgl(browser, await browser.newPage());
  }

  /** Calls a function that a module in `page/` exports. */
  async call<Result>(module: string, name: string, ...args: unknown[]): Promise<Result> {
    const globalName = `nir_${module.replace(/\W/g, "_")}`;
    if (!this.loaded.has(module)) {
      const entryPoints = [join(ROOT, "tools/conformance/src/webgl/page", module)];
      const { outputFiles } = buildSync({ entryPoints, bundle: true, write: false, globalName, logLevel: "error" });
      await this.page.addScriptTag({ content: outputFiles[0].text });
      this.loaded.add(module);
    }
    type Modules = Record<string, Record<string, (...args: unknown[]) => Result>>;
    return this.page.evaluate((call) => (globalThis as unknown as Modules)[call.globalName][call.name](...call.args), {
      globalName,
      name,
      args,
    });
  }

  /** What WebGL2 has against a program, if it does not compile and link. Every extension is enabled. */
  complaint(program: Program): Promise<string | undefined> {
    return this.call("draw.ts", "complaint", program);
  }

  /** What a canvas would show. Throws if WebGL2 refuses the program or the call. */
  draw(program: Program, drawing: Drawing): Promise<Picture> {
    return this.call("draw.ts", "draw", program, drawing);
  }

  close(): Promise<void> {
    return this.browser.close();
  }
}
