// Which instruction of SPIR-V each ALU opcode is.
import type { AluInfo, AluOp } from "@nir/core";
import { Glsl, Op } from "../grammar/enums.js";
import {
  byName,
  CONVERSION_FAMILIES,
  CORE_FAMILIES,
  CORE_OPS,
  GLSL_FAMILIES,
  GLSL_OPS,
  LOGICAL_OPS,
} from "../mapping/alu.js";

/** The opcodes that only regroup bits into components of another size. */
const REPACKS: readonly AluOp[] = [
  "pack_16_2x8",
  "pack_32_4x8",
  "pack_32_2x16",
  "pack_64_4x16",
  "pack_64_2x32",
  "unpack_16_2x8",
  "unpack_32_4x8",
  "unpack_32_2x16",
  "unpack_64_4x16",
  "unpack_64_2x32",
];

/** What must be done beyond writing the opcode and the sources. */
export enum Form {
  /** There is no such instruction. */
  None,
  Plain,
  Move,
  /** The same bits in another shape. */
  Repack,
  Select,
  Multiply,
  Shift,
  Convert,
  FromBool,
  Saturate,
  Reciprocal,
  Matrix,
  BitField,
  Dynamic,
  /** One member of the struct that the instruction gives. */
  Pair,
  PackedDot,
}

export interface AluRule {
  readonly form: Form;
  readonly opcode: number;
  /** The opcode is one of GLSL.std.450. */
  readonly isExtended: boolean;
  /** The opcode on booleans, or 0. */
  readonly logical: number;
  /** The sources must be of the result's type, signedness included. */
  readonly isStrict: boolean;
}

type Special = readonly [form: Form, opcode?: number, isExtended?: boolean];

/** By opcode or family. Without an opcode, it is the one that the reader maps. */
const SPECIAL: Readonly<Record<string, Special | undefined>> = {
  mov: [Form.Move],
  vec: [Form.Move],
  bcsel: [Form.Select],
  fmul: [Form.Multiply],
  amul: [Form.Plain, Op.IMul],
  modf_whole: [Form.Plain, Glsl.Trunc, true],
  ishl: [Form.Shift],
  ishr: [Form.Shift],
  ushr: [Form.Shift],
  f2f: [Form.Convert],
  i2i: [Form.Convert],
  u2u: [Form.Convert],
  f2f16_rtne: [Form.Convert, Op.FConvert],
  f2f16_rtz: [Form.Convert, Op.FConvert],
  b2f: [Form.FromBool],
  b2i: [Form.FromBool],
  fsat: [Form.Saturate, Glsl.FClamp, true],
  frcp: [Form.Reciprocal, Op.FDiv],
  fmat_mul: [Form.Matrix],
  fmat_mul_vec: [Form.Matrix],
  fvec_mul_mat: [Form.Matrix],
  fmat_scale: [Form.Matrix],
  fouter_product: [Form.Matrix],
  ftranspose: [Form.Matrix],
  fdeterminant: [Form.Matrix],
  finverse: [Form.Matrix],
  bitfield_insert: [Form.BitField],
  ibitfield_extract: [Form.BitField],
  ubitfield_extract: [Form.BitField],
  vector_extract: [Form.Dynamic],
  vector_insert: [Form.Dynamic],
  modf_fract: [Form.Pair, Glsl.ModfStruct, true],
  frexp_sig: [Form.Pair, Glsl.FrexpStruct, true],
  frexp_exp: [Form.Pair, Glsl.FrexpStruct, true],
  uadd_carry: [Form.Pair, Op.IAddCarry],
  usub_borrow: [Form.Pair, Op.ISubBorrow],
  umul_high: [Form.Pair, Op.UMulExtended],
  imul_high: [Form.Pair, Op.SMulExtended],
  sdot_4x8_iadd: [Form.PackedDot, Op.SDot],
  udot_4x8_uadd: [Form.PackedDot, Op.UDot],
  sudot_4x8_iadd: [Form.PackedDot, Op.SUDot],
  sdot_4x8_iadd_sat: [Form.PackedDot, Op.SDotAccSat],
  udot_4x8_uadd_sat: [Form.PackedDot, Op.UDotAccSat],
  sudot_4x8_iadd_sat: [Form.PackedDot, Op.SUDotAccSat],
};

const rules = new Map<AluInfo, AluRule>();
let opcodes: readonly Map<string, number>[] | undefined;

function makeRule({ name, family, inputs, output }: AluInfo): AluRule {
  opcodes ??= [
    byName<string>({ ...CORE_OPS, ...CORE_FAMILIES, ...CONVERSION_FAMILIES }),
    byName<string>({ ...GLSL_OPS, ...GLSL_FAMILIES }),
    byName<string>(LOGICAL_OPS).set("ixor" satisfies AluOp, Op.LogicalNotEqual),
  ];
  const key = family ?? name;
  const isWideBool = output.type === "bool" && output.bitSize !== 1;
  const special = REPACKS.includes(name) ? ([Form.Repack] as const) : SPECIAL[key];
  const core = opcodes[0].get(key);
  const extended = opcodes[1].get(key);
  const isMapped = (core ?? extended) !== undefined && !isWideBool && inputs[0].components <= 4;
  const opcode = special?.[1] ?? core ?? extended ?? 0;
  const isExtended = special?.[1] ? !!special[2] : extended !== undefined;
  return {
    form: special?.[0] ?? (isMapped ? Form.Plain : Form.None),
    opcode,
    isExtended,
    logical: opcodes[2].get(name) ?? 0,
    isStrict: !isExtended && (opcode === Op.UDiv || opcode === Op.UMod || opcode === Op.BitReverse),
  };
}

export function aluRule(info: AluInfo): AluRule {
  let rule = rules.get(info);
  if (!rule) {
    rule = makeRule(info);
    rules.set(info, rule);
  }
  return rule;
}
