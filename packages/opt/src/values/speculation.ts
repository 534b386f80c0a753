import {
  type AluFamily,
  type AluInstr,
  type AluOp,
  bitsToInt,
  canReorder,
  constIndex,
  constValue,
  type DerefInstr,
  type Instr,
} from "@nir/core";

/** Whether every index of a chain is a constant within its bounds. */
export function isInBounds(deref: DerefInstr): boolean {
  for (let step = deref; step.op !== "deref_var"; step = step.srcs[0].def as DerefInstr) {
    if (step.op === "deref_struct") continue;
    if (step.op !== "deref_array") return false;
    const { type } = step.srcs[0].def as DerefInstr;
    const length = type.kind === "array" || type.kind === "matrix" || type.kind === "vector" ? type.length : 0;
    if (typeof length !== "number" || !((constIndex(step.srcs[1].def) ?? length) < length)) return false;
  }
  return true;
}

/** In SPIR-V, dividing by zero, or the least integer by -1, is undefined behaviour and not just an undefined value. */
function hasSafeDivisor({ srcs, bitSize }: AluInstr): boolean {
  return srcs[1].swizzle.every((component) => {
    const bits = constValue(srcs[1].def, component);
    return Boolean(bits) && Number(bitsToInt(bits!, bitSize)) !== -1;
  });
}

/** Whether an instruction may run in lanes that would not have run it. */
export function canSpeculate(instr: Instr): boolean {
  switch (instr.kind) {
    case "alu": {
      const { op } = instr;
      if (op === "idiv" || op === "udiv" || op === "irem" || op === "imod" || op === "umod")
        return hasSafeDivisor(instr);
      return instr.info.family !== "vector_extract" && instr.info.family !== "vector_insert";
    }
    case "load_const":
    case "undef":
      return true;
    case "deref":
      return isInBounds(instr);
    case "intrinsic": {
      if (!canReorder(instr)) return false;
      // A buffer that no lane reads may be unbound, or bound short, so only what is always there is read early.
      if (instr.op !== "load_deref") return instr.srcs.length === 0;
      const def = instr.srcs[0].def as DerefInstr;
      return (def.mode === "shader_in" || def.mode === "push_const" || def.mode === "system") && isInBounds(def);
    }
    default:
      return false;
  }
}

const SLOW: ReadonlySet<string> = /* @__PURE__ */ new Set<AluOp | AluFamily>([
  "fsin",
  "fcos",
  "ftan",
  "fsin_amd",
  "fcos_amd",
  "fasin",
  "facos",
  "fatan",
  "fatan2",
  "fsinh",
  "fcosh",
  "ftanh",
  "fasinh",
  "facosh",
  "fatanh",
  "fexp",
  "fexp2",
  "flog",
  "flog2",
  "fpow",
  "fsqrt",
  "frsq",
  "frcp",
  "fdiv",
  "fmod",
  "frem",
  "fsmoothstep",
  "flength",
  "fdistance",
  "fnormalize",
  "frefract",
  "finverse",
  "idiv",
  "udiv",
  "imod",
  "umod",
  "irem",
]);

const TWO_STEPS: ReadonlySet<string> = /* @__PURE__ */ new Set<AluOp | AluFamily>([
  "flrp",
  "fstep",
  "fcross",
  "freflect",
  "fclamp",
  "nclamp",
  "iclamp",
  "uclamp",
]);

/** Roughly how many simple scalar operations a GPU spends on an instruction. */
export function workOf(instr: Instr): number {
  if (instr.kind === "intrinsic") return 1;
  if (
    instr.kind !== "alu" ||
    instr.op === "mov" ||
    instr.info.family === "vec" ||
    instr.op === "fneg" ||
    instr.op === "fabs"
  )
    return 0;
  const width = Math.max(instr.numComponents, instr.srcs[0].swizzle.length);
  // A driver divides by a constant by multiplying.
  const name = instr.op === "fdiv" && instr.srcs[1].def.kind === "load_const" ? "" : (instr.info.family ?? instr.op);
  return width * (SLOW.has(name) ? 4 : TWO_STEPS.has(name) ? 2 : 1) * (instr.bitSize === 64 ? 4 : 1);
}
