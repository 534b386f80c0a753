import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import type { Case } from "./case.js";

/** Every `.spv` file under a folder, or one file. */
export function folderCases(path: string): Case[] {
  const root = resolve(process.env.INIT_CWD ?? "", path);
  const set = basename(root);
  const load = (name: string, file: string): Case => ({
    set,
    name,
    module: new Uint8Array(readFileSync(file)),
    own: false,
  });
  if (statSync(root).isFile()) return [load(set, root)];
  return readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(".spv"))
    .sort()
    .map((name) => load(join(set, name), join(root, name)));
}
