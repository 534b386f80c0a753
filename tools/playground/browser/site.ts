// Serves the built playground on localhost, and starts the browser: Chromium, or with `--mode firefox` Firefox.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { launch } from "puppeteer-core";
import { preview } from "vite";
import { CHROMIUM_FLAGS, findChromium } from "../../conformance/src/toolchain/chromium.js";

export const BROWSER = import.meta.env.MODE === "firefox" ? "firefox" : "chromium";

export async function serveSite() {
  const root = fileURLToPath(new URL("..", import.meta.url));
  const server = await preview({ root, logLevel: "warn", preview: { host: "127.0.0.1", port: 0 } });
  return { url: `http://127.0.0.1:${server.httpServer.address().port}/`, close: () => server.close() };
}

function findFirefox() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = ["firefox-esr", "firefox"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env.FIREFOX ?? candidates.find((candidate) => existsSync(candidate));
  if (!path) throw new Error("Firefox is not on the PATH. Install it, or set FIREFOX to its path.");
  return path;
}

export function launchBrowser() {
  if (BROWSER === "firefox") {
    // These allow a software renderer, and keep the browser off the network.
    const extraPrefsFirefox = { "webgl.force-enabled": true, "network.dns.disabled": true, "network.proxy.type": 0 };
    return launch({ browser: "firefox", executablePath: findFirefox(), extraPrefsFirefox });
  }
  // Even with no display, each window would load the menus of its address bar as pages of their own.
  const noMenus = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup";
  const args = [...CHROMIUM_FLAGS, "--no-sandbox", "--disable-gpu", "--enable-unsafe-swiftshader", noMenus];
  return launch({ executablePath: findChromium(), args });
}
