import {
  type AluInstr,
  type AluOp,
  aluFamilyOp,
  type Builder,
  type Def,
  findAluInfo,
  hasUses,
  type Instr,
  instrsOfKind,
  type Operand,
  removeInstr,
  rewriteAlu,
  rewriteInstrs,
  type Shader,
  type Swizzled,
} from "@nir/core";
import { expand } from "../alu/expansion.js";
import { reductionExpansions } from "../alu/to-scalar.js";
import { checkShader } from "../require-core.js";
import { reshapePhis } from "../scalar/phis.js";
import { isLanewise } from "../subgroups/kinds.js";

/** A one-bit source as 32 bits. Where it was just made from those, they are used as they are. */
function wide(b: Builder, { def, swizzle }: Swizzled): Swizzled {
  if (def.op === "b2b1" && def.srcs[0].def.bitSize === 32) {
    const [made] = def.srcs;
    return { def: made.def, swizzle: swizzle.map((component) => made.swizzle[component]) };
  }
  return { def: b.b2b32(def), swizzle };
}

/** The opcode that does the work of one with one-bit operands on booleans of 32 bits. */
function wideOpcode({ op, info }: AluInstr): AluOp {
  if (op === "bcsel") return "b32csel";
  if (info.output.bitSize !== 1) return op;
  return aluFamilyOp(op, 32) ?? findAluInfo(op.replace(/^b/, "b32"))!.name;
}

function lowerAluBooleans(b: Builder, alu: AluInstr): Def | false {
  const { op, srcs, bitSize, numComponents } = alu;
  if (bitSize !== 1 && !srcs.some(({ def }) => def.bitSize === 1)) return false;
  if (alu.info.family === "b2b") {
    const source = srcs[0].def;
    // These two are the borders with what must stay one bit.
    if (op === "b2b1" ? source.bitSize === 32 : op === "b2b32" && source.op !== "b2b1") return false;
    const word = b.value(source.bitSize === 1 ? wide(b, srcs[0]) : b.b2b32(srcs[0]));
    return bitSize === 32 ? word : b.alu(op, [word]);
  }
  const operands: Operand[] = srcs.map((src) => (src.def.bitSize === 1 ? wide(b, src) : src));
  if (op === "fisnan") return b.b2b1(b.fneu32(operands[0], operands[0]));
  if (op === "fisinf") return b.b2b1(b.feq32(b.fabs(operands[0]), Infinity));
  const result = b.alu(wideOpcode(alu), operands, numComponents);
  return bitSize === 1 ? b.b2b1(result) : result;
}

function lowerBooleans(b: Builder, instr: Instr): Def | false {
  if (instr.kind === "alu") return lowerAluBooleans(b, instr);
  if (instr.bitSize !== 1 || !instr.numComponents) return false;
  if (instr.kind === "load_const") return b.b2b1(b.int(instr.values.map((bit) => (bit ? -1 : 0))));
  if (instr.kind === "undef") return b.b2b1(b.undef(instr.numComponents));
  if (instr.kind !== "intrinsic" || !isLanewise(instr)) return false;
  return b.b2b1(b.intrinsic(instr.info, [wide(b, instr.srcs[0]), ...instr.srcs.slice(1)], instr.indices));
}

/**
 * Makes booleans 32-bit integers that are 0 or all ones, with `flt32`, `b32csel` and their kin. The condition of an `if`
 * and the booleans of intrinsics and calls must have one bit, so a `b2b1` is left before each and a `b2b32` after; a
 * back end can take those two as moves.
 *
 *     1  %c = flt %a, %b                        32 %c = flt32 %a, %b
 *     32 %r = bcsel %c, %x, %y        →         32 %r = b32csel %c, %x, %y
 */
export function lowerBoolToInt32(shader: Shader): boolean {
  checkShader(shader);
  const expansions = reductionExpansions();
  // These have no form for wide booleans.
  const expanded = rewriteAlu(shader, (b, alu) => {
    const { family } = alu.info;
    return (family === "ball" || family === "bany") && expand(b, alu, expansions[family]);
  });
  const phis = reshapePhis(
    shader,
    ({ numComponents, bitSize }) =>
      bitSize === 1 && {
        shapes: [{ numComponents, bitSize: 32 }],
        split: (b, value) => [b.b2b32(value)],
        join: (b, [word]) => b.b2b1(word),
      },
  );
  if (!rewriteInstrs(shader, lowerBooleans) && !expanded && !phis) return false;
  for (const alu of instrsOfKind(shader, "alu")) if (alu.op === "b2b1" && !hasUses(alu)) removeInstr(alu);
  return true;
}
