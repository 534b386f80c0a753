// Writes a lowered shader as one WebAssembly function, which runs one invocation.
import { aluScalarEvaluator, blockInstrs, isVecOp, listNodes } from "@nir/core";
import { arithmetic } from "./arithmetic.js";
import { Locals } from "./locals.js";
import { MemoryMap, memoryAccess } from "./memory.js";
import {
  BLOCK,
  branch,
  call,
  constant,
  ELSE,
  END,
  encodeModule,
  get,
  IF,
  LOOP,
  load,
  RETURN,
  set,
  typeOf,
} from "./wasm.js";

/** The function has three parameters for each of these. */
export const SYSTEM_VALUES = [
  "load_local_invocation_id",
  "load_local_invocation_index",
  "load_global_invocation_id",
  "load_workgroup_id",
  "load_workgroup_size",
  "load_num_workgroups",
];

const PARAMS = SYSTEM_VALUES.flatMap(() => [typeOf(32), typeOf(32), typeOf(32)]);

class Emitter {
  imports = [];

  constructor(shader) {
    this.locals = new Locals(shader.entryPoint, PARAMS);
    this.map = new MemoryMap(shader.info);
  }

  /** Pushes one component of a source. */
  read({ def, swizzle }, index = 0) {
    if (def.kind === "undef") return constant(0, def.bitSize);
    if (def.kind === "load_const") return constant(def.values[swizzle[index]], def.bitSize);
    return get(this.locals.of(def)[swizzle[index]]);
  }

  /** Gives each component of a value, or of a register, what `code` pushes for it. */
  write(def, code) {
    return this.locals.of(def).map((local, component) => [code(component), set(local)]);
  }

  /** Sines, exponentials, halves and rare opcodes are the host's job, as they would be a maths library's. */
  hostFunction({ op, info, srcs, bitSize }) {
    const size = srcs[info.inputs.findIndex((input) => !input.bitSize)]?.def.bitSize ?? bitSize;
    const name = `${op}_${size}`;
    const known = this.imports.findIndex((imported) => imported.name === name);
    if (known >= 0) return known;
    const evaluate = aluScalarEvaluator(op, size);
    const unsigned = (bits) => (typeof bits === "bigint" ? BigInt.asUintN(64, bits) : bits >>> 0);
    const run = (...values) => evaluate(...values.map(unsigned)) ?? (bitSize === 64 ? 0n : 0);
    const params = srcs.map(({ def }) => typeOf(def.bitSize));
    return this.imports.push({ name, params, results: [typeOf(bitSize)], run }) - 1;
  }

  alu(alu, operands) {
    if (alu.op === "mov") return this.write(alu, (i) => this.read(alu.srcs[0], i));
    if (isVecOp(alu.op)) return this.write(alu, (i) => operands[i]);
    return this.write(alu, () => arithmetic(alu, operands) ?? [operands, call(this.hostFunction(alu))]);
  }

  intrinsic(instr, operands) {
    const { op, srcs } = instr;
    if (SYSTEM_VALUES.includes(op)) return this.write(instr, (i) => get(3 * SYSTEM_VALUES.indexOf(op) + i));
    switch (op) {
      // A barrier that only orders memory has nothing to do, where one invocation runs at a time.
      case "barrier":
      case "decl_reg":
        return [];
      case "load_reg":
        return this.write(instr, (i) => get(this.locals.of(srcs[0].def)[i]));
      case "store_reg":
        return this.write(srcs[1].def, (i) => this.read(srcs[0], i));
      case "vulkan_resource_index":
        return this.write(instr, () => constant(this.map.descriptorOf(instr)));
      case "load_vulkan_descriptor":
        return this.write(instr, (i) => [operands[0], load(32, 4 * i)]);
      case "get_ssbo_size":
        return this.write(instr, () => this.read(srcs[0], 1));
      default: {
        const [local = 0] = this.locals.of(instr);
        return memoryAccess(this.map, instr, operands, { set: set(local), get: get(local) });
      }
    }
  }

  /** `depth` counts the ifs between the instruction and its loop. */
  instruction(instr, depth) {
    if (instr.kind === "load_const" || instr.kind === "undef") return [];
    if (instr.op === "return" || instr.op === "halt") return RETURN;
    if (instr.kind === "jump") return branch(instr.op === "continue" ? depth : depth + 2);
    const operands = instr.srcs.map((src) => this.read(src));
    const code = instr.kind === "alu" ? this.alu(instr, operands) : this.intrinsic(instr, operands);
    this.locals.release(instr);
    return code;
  }

  list(list, depth) {
    return listNodes(list).map((node) => {
      if (node.kind === "block") return blockInstrs(node).map((instr) => this.instruction(instr, depth));
      if (node.kind === "if") {
        const [onTrue, onFalse] = [node.thenList, node.elseList].map((branch) => this.list(branch, depth + 1));
        return [this.read(node.condition), IF, onTrue, ELSE, onFalse, END];
      }
      // A `continue` leaves the inner block, and a `break` the outer one. The continue list has only the outer.
      const body = [BLOCK, this.list(node.body, 0), END];
      return [BLOCK, LOOP, body, node.continueList ? this.list(node.continueList, -1) : [], branch(0), END, END];
    });
  }
}

/** The module's bytes, with the functions that it imports and the map of its memory. */
export function emit(shader) {
  const emitter = new Emitter(shader);
  const code = emitter.list(shader.entryPoint.body, 0);
  const { imports, map, locals } = emitter;
  const main = { params: PARAMS, results: [], locals: locals.types.slice(PARAMS.length), code };
  return { bytes: encodeModule(imports, main), imports, map };
}
