// Compares minified sizes with those of other minifiers, on the modules of which they make something that Dawn accepts.
import { createRequire } from "node:module";
import { gzipSync } from "node:zlib";
import { printTable } from "../report/table.js";

/** The most that ours may take, as a share of a peer's. */
const TARGETS = { raw: 0.9, gzipped: 0.95 };

// One has no declarations, and the other has source for them that our settings refuse.
const load = createRequire(import.meta.url);
const { minify } = load("shaderkit");
const { default: obfuscate } = load("wgsl-plus/dist/tools/obfuscation/obfuscate.js");

const PEERS: Readonly<Record<string, (code: string) => string>> = {
  // It lists the names of the bindings in comments, which a shader can do without.
  "wgsl-plus": (code) => obfuscate(code).replace(/^\/\/#!.*\n/gm, ""),
  shaderkit: (code) => minify(code, { mangle: true, mangleExternals: true }),
};

export interface Minified {
  readonly name: string;
  readonly code: string;
  readonly minified: string;
}

const sizesOf = (code: string): number[] => [Buffer.byteLength(code), gzipSync(code, { level: 9 }).length];

function attempt(peer: (code: string) => string, code: string): string | undefined {
  try {
    return peer(code);
  } catch {
    return undefined;
  }
}

/** Prints a row for each set and peer, and says whether the targets are met over all the sets. Each module is gzipped alone. */
export async function compareSizes(
  modules: readonly Minified[],
  isValid: (code: string) => Promise<boolean>,
): Promise<boolean> {
  const rows: (string | number)[][] = [];
  let isMet = true;
  for (const [peerName, peer] of Object.entries(PEERS)) {
    const totals = new Map<string, number[]>();
    for (const { name, code, minified } of modules) {
      const theirs = attempt(peer, code);
      const figures =
        theirs && (await isValid(theirs)) ? [1, 0, ...sizesOf(minified), ...sizesOf(theirs)] : [1, 1, 0, 0, 0, 0];
      for (const set of new Set([name.includes("/") ? name.split("/")[0] : "all", "all"]))
        totals.set(
          set,
          figures.map((figure, i) => figure + (totals.get(set)?.[i] ?? 0)),
        );
    }
    for (const [set, [count, broken, raw, gzipped, theirRaw, theirGzipped]] of [...totals].sort(
      ([a], [b]) => Number(a === "all") - Number(b === "all"),
    )) {
      const ratio = (ours: number, theirs: number): string => (theirs ? (ours / theirs).toFixed(3) : "");
      rows.push([peerName, set, count, broken, raw, ratio(raw, theirRaw), gzipped, ratio(gzipped, theirGzipped)]);
      if (set === "all" && (raw > TARGETS.raw * theirRaw || gzipped > TARGETS.gzipped * theirGzipped)) isMet = false;
    }
  }
  const heads = ["Peer", "Set", "Modules", "It breaks", "Our bytes", "Of its", "Ours gzipped", "Of its"];
  printTable("Minified WGSL", heads, rows);
  if (!isMet) console.log(`FAIL the size is over ${TARGETS.raw} of a peer's, or ${TARGETS.gzipped} gzipped`);
  return isMet;
}
