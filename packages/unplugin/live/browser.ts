import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { CHROMIUM_FLAGS, findChromium } from "../../../tools/conformance/src/toolchain/chromium.js";

/** Chromium's WebGPU is Dawn. These put it and WebGL2 on SwiftShader. */
const SOFTWARE = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-webgpu-adapter=swiftshader",
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
];

export const LOCAL = { host: "127.0.0.1", port: 0 };

/** Starts Chromium for a file of tests, and gives a function that opens a page for one of them. */
export function useBrowser() {
  let browser: Awaited<ReturnType<typeof chromium.launch>>;
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath: findChromium(), args: [...CHROMIUM_FLAGS, ...SOFTWARE] });
  });
  afterAll(() => browser?.close());
  return async () => {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    return page;
  };
}

export const addressOf = (server) => `http://${LOCAL.host}:${server.httpServer.address().port}/`;

/** What the page's canvas shows. */
export async function pictureOf(page) {
  return PNG.sync.read(await page.locator("canvas").screenshot());
}
