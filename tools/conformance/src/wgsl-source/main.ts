import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { tfjsKernels } from "@nir/shaders/tfjs";
import { goodWgsl } from "@nir-tools/fuzz";
import { wgslUnder } from "../sets/wgsl.js";
import { judgeMutations } from "./mutations.js";
import { judgeVerdicts } from "./verdicts.js";

const USAGE = `Usage: npm run conformance:validate -- [DIR…] [options]

Compares validateWgsl with Dawn, on seeded mutations of the .wgsl files under each DIR, or else of the project's own
modules and the kernels of TensorFlow.js.

  --mutations N    how many (default: 2000)
  --seed N         the default is 0
  --verdicts FILE  compare with the verdicts in a gzipped file of JSON lines instead`;

const LEAST_AGREEMENT = 0.995;

async function main(): Promise<number> {
  const text = { type: "string" } as const;
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { mutations: text, seed: text, verdicts: text, help: { type: "boolean" } },
  });
  const mutations = Number(values.mutations ?? 2000);
  const seed = Number(values.seed ?? 0);
  if (values.help || !(mutations >= 1 && seed >= 0)) {
    console.log(USAGE);
    return values.help ? 0 : 2;
  }
  const fromCaller = (path: string): string => resolve(process.env.INIT_CWD ?? "", path);
  const sets = (): string[][] =>
    positionals.length > 0
      ? positionals.map((path) => wgslUnder(path).map(({ code }) => code))
      : [goodWgsl(), tfjsKernels().map(({ code }) => code)];
  const share = await (values.verdicts
    ? judgeVerdicts(fromCaller(values.verdicts))
    : judgeMutations(sets(), mutations, seed));
  console.log(`${(100 * share).toFixed(3)}% agree; at least ${100 * LEAST_AGREEMENT}% must`);
  return share >= LEAST_AGREEMENT ? 0 : 1;
}

// Dawn keeps the process alive.
process.exit(
  await main().catch((error: Error) => {
    console.error(`conformance: ${error.stack}`);
    return 1;
  }),
);
