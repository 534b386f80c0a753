// Builds the playground, serves it on localhost and opens it in the Chromium on the PATH, or that of $CHROMIUM.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { build, preview } from "vite";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];
const root = fileURLToPath(new URL("..", import.meta.url));

function findChromium() {
  const candidates = NAMES.flatMap((name) =>
    (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)),
  );
  const path = process.env.CHROMIUM ?? candidates.find((candidate) => existsSync(candidate));
  if (!path) throw new Error(`None of ${NAMES.join(", ")} is on the PATH. Install one, or set CHROMIUM to its path.`);
  return path;
}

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
  return chromium.launch({ executablePath: findChromium(), args: FLAGS });
}
