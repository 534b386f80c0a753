import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { validateWgsl } from "@nir/wgsl-source";
import { wgslMutants } from "../sets/wgsl-mutants.js";
import { CACHE } from "../toolchain/folders.js";
import { dawnJudge } from "../webgpu/device.js";

/**
 * Gives the share of seeded mutations on which we agree with Dawn. Each set gets an equal part of them. The modules
 * themselves are judged first, and the share is 0 if we differ on one of those.
 */
export async function judgeMutations(
  sets: readonly (readonly string[])[],
  count: number,
  seed: number,
): Promise<number> {
  const dawn = await dawnJudge();
  const folder = join(CACHE, "wgsl-source");
  let accepted = 0;
  const agrees = async (name: string, code: string): Promise<boolean> => {
    const theirs = await dawn(code);
    const ours = validateWgsl(code).find(({ severity }) => severity === "error");
    if (theirs === undefined) accepted++;
    if ((theirs === undefined) === (ours === undefined)) return true;
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `${name}.wgsl`), code);
    console.log(
      `${join(folder, name)}.wgsl: ${theirs ? `only Dawn says: ${theirs}` : `only we say: ${ours?.line}: ${ours?.message}`}`,
    );
    return false;
  };

  const originals = sets.flat();
  let same = 0;
  for (const [index, code] of originals.entries()) same += Number(await agrees(`module-${index}`, code));
  console.log(`${same} of ${originals.length} modules get Dawn's verdict, which accepts ${accepted}`);

  let agreed = 0;
  accepted = 0;
  const mutant = wgslMutants(sets, seed);
  for (let index = 0; index < count; index++) {
    agreed += Number(await agrees(`mutation-${seed}-${index}`, mutant(index)));
  }
  console.log(`${agreed} of ${count} mutations get Dawn's verdict, which accepts ${accepted}`);
  return same === originals.length ? agreed / count : 0;
}
