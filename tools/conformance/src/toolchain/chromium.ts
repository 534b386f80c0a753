import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** These keep the browser off the network. */
export const CHROMIUM_FLAGS: readonly string[] = [
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** The path of the Chromium on the PATH, or that of $CHROMIUM. */
export function findChromium(): string {
  const candidates = NAMES.flatMap((name) =>
    (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)),
  );
  const path = process.env.CHROMIUM ?? candidates.find((candidate) => existsSync(candidate));
  if (!path) throw new Error(`None of ${NAMES.join(", ")} is on the PATH. Install one, or set CHROMIUM to its path.`);
  return path;
}
