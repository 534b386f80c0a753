// Builds the playground, serves it on localhost and opens it in the Chromium on the PATH, or that of $CHROMIUM.
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { build, preview } from "vite";
import { CHROMIUM_FLAGS, findChromium } from "../../conformance/src/toolchain/chromium.js";

const root = fileURLToPath(new URL("..", import.meta.url));

export function buildSite() {
  // The test runner has set this to "test", which would give a development build.
  process.env.NODE_ENV = "production";
  return build({ root, logLevel: "warn" });
}

export async function serveSite() {
  const server = await preview({ root, logLevel: "warn", preview: { host: "127.0.0.1", port: 0 } });
  return { url: `http://127.0.0.1:${server.httpServer.address().port}/`, close: () => server.close() };
}

export function launchBrowser() {
  return chromium.launch({ executablePath: findChromium(), args: [...CHROMIUM_FLAGS, "--disable-gpu"] });
}
