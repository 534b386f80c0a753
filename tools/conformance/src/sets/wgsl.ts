import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";

/** A `.wgsl` file, or every one under a folder in the order of their names. The path is from where npm was run. */
export function wgslUnder(path: string): { name: string; code: string }[] {
  const root = resolve(process.env.INIT_CWD ?? "", path);
  if (statSync(root).isFile()) return [{ name: basename(root), code: readFileSync(root, "utf8") }];
  const names = readdirSync(root, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".wgsl"));
  if (names.length === 0) throw new Error(`${path} has no .wgsl files`);
  return names.sort().map((name) => ({ name, code: readFileSync(join(root, name), "utf8") }));
}
