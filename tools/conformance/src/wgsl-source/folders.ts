import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The text of every `.wgsl` file under a folder, in the order of their names. */
export function wgslUnder(folder: string): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".wgsl"));
  if (names.length === 0) throw new Error(`${folder} has no .wgsl files`);
  return names.sort().map((name) => readFileSync(join(folder, name), "utf8"));
}
