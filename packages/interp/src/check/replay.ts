import { canonicalKey } from "../inputs/buffers.js";
import type { BufferInput, Inputs } from "../inputs/format.js";
import type { Scene } from "../inputs/scene.js";
import { U8, U32 } from "../memory/kinds.js";
import type { Memory } from "../memory/memory.js";
import { PUSH_CONSTANTS } from "../memory/resources.js";

/** What runs have read of a buffer, with `null` between. */
function contents(memory: Memory): BufferInput {
  const touched = (offset: number): boolean => !memory.isUntouched(offset);
  const inWords = memory.states.every((_, offset) => touched(offset) === touched(offset & ~3)) && memory.size % 4 === 0;
  const kind = inWords ? U32 : U8;
  const length = (memory.states.findLastIndex(Boolean) + 1) / kind.bytes;
  const values = Array.from({ length }, (_, i) =>
    touched(i * kind.bytes) ? memory.read(i * kind.bytes, kind)! : null,
  );
  return { [kind.name]: values, size: memory.size };
}

/** Inputs that give either shader alone the data that it had in a trial. The seed does, except where types were guessed. */
export function replayInputs({ inputs, buffers }: Scene): Inputs {
  const listed = new Map([...buffers.guessed].map((key) => [key, contents(buffers.get(key))]));
  const pushConstants = listed.get(PUSH_CONSTANTS);
  const others = [...listed].filter(([key]) => /^\d/.test(key));
  const given = Object.entries(inputs.buffers ?? {}).map(([key, input]) => [canonicalKey(key), input] as const);
  return {
    ...inputs,
    ...(pushConstants && { pushConstants }),
    ...(others.length && { buffers: Object.fromEntries([...given, ...others]) }),
  };
}
