// Plants one change in a shader, as a faulty pass might.
import {
  type AluOp,
  Builder,
  beforeSrc,
  bitsToFloat,
  callGraph,
  floatToBits,
  forEachBlock,
  type Instr,
  instrs,
  intToBits,
  isNumericType,
  nextNode,
  removeInstr,
  type Shader,
  type Src,
  setAluOp,
  setSrc,
  valueTypes,
} from "@nir/core";

export const CHANGE_KINDS = ["opcode", "constant", "condition", "store"] as const;
export type ChangeKind = (typeof CHANGE_KINDS)[number];

/** Makes a change, and says what it was. */
type Change = () => string;

/** Each opcode becomes the next of its group, which takes the same operands. */
const OPCODE_GROUPS =
  `fadd fsub fmul fdiv; fmin fmax; fsin fcos; ffloor fceil; ffract fabs fneg; fsqrt frsq; fexp2 flog2; fexp flog;
  fpow fmod; fclamp flrp fsmoothstep; iadd isub imul; idiv imod; udiv umod; imin imax; umin umax; iand ior ixor; ishl ushr ishr`
    .split(";")
    .map((group) => group.trim().split(" ") as AluOp[]);

function opcodeChanges(instr: Instr): Change[] {
  const group = instr.kind === "alu" && OPCODE_GROUPS.find((it) => it.includes(instr.op));
  if (!group) return [];
  const from = instr.op;
  const to = group[(group.indexOf(from) + 1) % group.length];
  return [
    () => {
      setAluOp(instr, to);
      return `${from} became ${to}`;
    },
  ];
}

/** A constant has no type of its own, so it is told from its user, or else from whether its bits look like an ordinary float. */
function readsAsFloat(user: Instr, src: Src): boolean {
  const { def } = src;
  const declared = user.kind === "alu" ? user.info.inputs[user.srcs.indexOf(src)].type : "any";
  if (declared !== "any" || def.bitSize < 16) return declared === "float";
  const target = user.srcs[0].def;
  if (user.op === "store_deref" && target.kind === "deref" && isNumericType(target.type))
    return target.type.base === "float";
  if (user.kind === "alu" && valueTypes(user.block.fn)(user).base === "float") return true;
  const sizes = def.kind === "load_const" ? def.values.map((bits) => Math.abs(bitsToFloat(bits, def.bitSize))) : [];
  return sizes.some((size) => size > 1e-12 && size < 1e12);
}

/** One use of a constant gets another value in one component: a float a tenth more, or 0.1 for zero, and an integer one more. */
function constantChanges(instr: Instr): Change[] {
  if (instr.kind !== "alu" && instr.kind !== "call" && instr.op !== "store_deref") return [];
  return (instr.srcs as readonly Src[]).flatMap((src) => {
    const { def, swizzle } = src;
    if (def.kind !== "load_const") return [];
    return [...new Set(swizzle)].map((c) => () => {
      const { bitSize, values } = def;
      const isFloat = readsAsFloat(instr, src);
      const old = isFloat ? bitsToFloat(values[c], bitSize) : values[c];
      const value = isFloat ? Number(old) * 1.1 || 0.1 : BigInt(old) + 1n;
      const bits = isFloat ? floatToBits(Number(value), bitSize) : intToBits(value, bitSize);
      setSrc(src, new Builder(beforeSrc(src)).constant(values.with(c, bits), bitSize), swizzle);
      return `the constant ${old} of ${instr.op} became ${value}`;
    });
  });
}

/** `a < b` becomes `a <= b`, and `a >= b` becomes `a > b`. */
function edgeChanges(instr: Instr): Change[] {
  if (instr.kind !== "alu" || !/^[fiu](lt|ge)$/.test(instr.op)) return [];
  return [
    () => {
      const { op, srcs } = instr;
      const [a, b] = srcs.map(({ def, swizzle }) => ({ def, swizzle }));
      setAluOp(instr, (op[0] + (op.endsWith("lt") ? "ge" : "lt")) as AluOp);
      setSrc(srcs[0], b.def, b.swizzle);
      setSrc(srcs[1], a.def, a.swizzle);
      return `${op} moved its edge`;
    },
  ];
}

function negation(condition: Src): Change {
  return () => {
    setSrc(condition, new Builder(beforeSrc(condition)).inot(condition.def), condition.swizzle);
    return "a condition was negated";
  };
}

function droppedStore(instr: Instr): Change[] {
  if (!/^(store_deref|copy_deref|image_deref_store)$/.test(instr.op)) return [];
  return [
    () => {
      const { def } = instr.srcs[0];
      removeInstr(instr);
      return `a store to ${def.kind === "deref" ? def.mode : "memory"} was dropped`;
    },
  ];
}

/** Every change that can be made in the functions that a shader calls, by kind. At most one may be made. */
export function possibleChanges(shader: Shader): Record<ChangeKind, Change[]> {
  const functions = [...callGraph(shader).keys()];
  const all = functions.flatMap((fn) => instrs(fn));
  const conditions = all.flatMap((instr) => (instr.op === "bcsel" ? [instr.srcs[0]] : []));
  for (const fn of functions) {
    forEachBlock(fn, (block) => {
      const node = nextNode(block);
      if (node?.kind === "if") conditions.push(node.condition);
    });
  }
  return {
    opcode: all.flatMap(opcodeChanges),
    constant: all.flatMap((instr) => constantChanges(instr)),
    condition: [...conditions.map((src) => negation(src)), ...all.flatMap(edgeChanges)],
    store: all.flatMap(droppedStore),
  };
}
