import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { createGunzip } from "node:zlib";
import { validateWgsl } from "@nir/wgsl-source";
import { groupBy, printTable } from "../report/table.js";

/** One line of a file of verdicts. */
interface Verdict {
  readonly test: string;
  readonly kind: "compile" | "pipeline" | "warning";
  readonly ok: boolean;
  readonly code: string;
  readonly constants?: Record<string, number>;
  readonly warns?: boolean;
}

/** How our verdict differs, if it does. */
function difference({ kind, ok, code, constants, warns }: Verdict): string | undefined {
  const diagnostics = validateWgsl(code, kind === "pipeline" ? { entryPoint: "main", constants } : {});
  const error = diagnostics.find(({ severity }) => severity === "error");
  if (ok !== (error === undefined)) return error?.message ?? "we accept it";
  const warned = diagnostics.some(({ severity }) => severity === "warning");
  return kind === "warning" && warns !== warned ? `we give ${warned ? "a" : "no"} warning` : undefined;
}

/** Gives the share of the verdicts in a gzipped file of JSON lines that we agree with. */
export async function judgeVerdicts(path: string): Promise<number> {
  const file = createReadStream(path);
  const lines = createInterface({ input: file.pipe(createGunzip()) });
  file.on("error", (error) => lines.emit("error", error));
  const missed: { test: string; why: string }[] = [];
  let count = 0;
  for await (const line of lines) {
    const verdict: Verdict = JSON.parse(line);
    const why = difference(verdict);
    if (why) missed.push({ test: verdict.test, why });
    count++;
  }
  const rows = [...groupBy(missed, ({ test }) => test)].map(([test, cases]) => [test, cases.length, cases[0].why]);
  printTable("Verdicts that differ", ["Test", "Cases", "The first"], rows);
  console.log(`\n${path}: ${count - missed.length} of ${count} verdicts agree`);
  return 1 - missed.length / count;
}
