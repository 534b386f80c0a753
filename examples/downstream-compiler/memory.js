// Where things are in WebAssembly's one memory, and the code that reaches them.
import { constIndex } from "@nir/core";
import { direct } from "./arithmetic.js";
import { refuse } from "./lower.js";
import { constant, load, SELECT, store } from "./wasm.js";

/** The blocks that come first in memory, each with its address. Then come the descriptors, and then the buffers. */
export class MemoryMap {
  /** For each `"set.binding"`, the address of its descriptor, which is two words: the buffer's address and its size. */
  descriptors = new Map();
  end = 0;

  constructor({ pushConstantSize = 0, constantData = [], sharedSize = 0, scratchSize = 0 }) {
    this.starts = {
      push_const: this.reserve(pushConstantSize),
      constant: this.reserve(4 * constantData.length),
      shared: this.reserve(sharedSize),
      scratch: this.reserve(scratchSize),
    };
  }

  reserve(bytes) {
    this.end += bytes;
    return this.end - bytes;
  }

  descriptorOf({ indices, srcs }) {
    if (constIndex(srcs[0].def) !== 0) refuse("an array of buffers");
    const key = `${indices.descSet}.${indices.binding}`;
    if (!this.descriptors.has(key)) this.descriptors.set(key, this.reserve(8));
    return this.descriptors.get(key);
  }

  /** The address of an access, from the code of its offset and, for a buffer, of its descriptor's first word. */
  address({ op, info, indices }, [first, second]) {
    if (info.memory === "ubo" || info.memory === "ssbo") return [first, second, direct("iadd", 32)];
    if (!(info.memory in this.starts)) refuse(op);
    return [constant(this.starts[info.memory] + (indices.base ?? 0)), first, direct("iadd", 32)];
  }
}

/** What an atomic stores, from the code of the old value and of its operands. One invocation runs at a time. */
function atomicResult(op, size, old, [value, replacement]) {
  const choose = (a, b, test) => [a, b, old, value, direct(test, size), SELECT];
  if (["iadd", "iand", "ior", "ixor"].includes(op)) return [old, value, direct(op, size)];
  if (op === "imin" || op === "umin") return choose(old, value, `${op[0]}lt`);
  if (op === "imax" || op === "umax") return choose(value, old, `${op[0]}lt`);
  if (op === "cmpxchg") return choose(replacement, old, "ieq");
  return op === "xchg" ? value : refuse(`the atomic operation ${op}`);
}

/** The code of a load, a store or an atomic. `result` has the code that sets and gets the local of its result. */
export function memoryAccess(map, instr, operands, result) {
  const { info, indices, srcs, bitSize } = instr;
  const isStore = info.storedSrc === 0;
  const address = map.address(instr, operands.slice(isStore ? 1 : 0));
  if (isStore) return indices.writeMask ? [address, operands[0], store(srcs[0].def.bitSize)] : [];
  const read = [address, load(bitSize), result.set];
  if (!indices.atomicOp) return read;
  const given = operands.slice(info.compareSrc < 0 ? info.storedSrc : info.compareSrc);
  return [read, address, atomicResult(indices.atomicOp, bitSize, result.get, given), store(bitSize)];
}
