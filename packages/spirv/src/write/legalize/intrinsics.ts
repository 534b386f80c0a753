// Intrinsics that drivers' IR has and SPIR-V does not, in terms of variables and of those that it has.

import {
  arrayType,
  type Builder,
  constValue,
  type Def,
  type IntrinsicInstr,
  matrixType,
  type Slot,
  systemValueIntrinsic,
  type Type,
  uncheckedVariable,
  type Variable,
  vectorType,
} from "@nir/core";
import { slotBuiltIn } from "../../mapping/built-ins.js";
import { isRayStage } from "../../mapping/rays.js";
import { unsupported } from "../code.js";
import type { Features } from "../module/features.js";

const LEVELS: readonly Slot[] = ["SYSTEM_VALUE_TESS_LEVEL_OUTER", "SYSTEM_VALUE_TESS_LEVEL_INNER"];
const ARRAY_VALUES: readonly Slot[] = /* @__PURE__ */ LEVELS.concat("SYSTEM_VALUE_SAMPLE_MASK_IN");

export function systemVariable({ shader }: Pick<Builder, "shader">, slot: Slot, type: Type): Variable {
  const builtIn = slotBuiltIn(slot, type);
  if (builtIn === undefined) throw unsupported(`no built-in stands for ${slot}`);
  let variable = shader.variables.find(
    ({ mode, location }) => (mode === "system" || mode === "shader_in") && slotBuiltIn(location, type) === builtIn,
  );
  if (!variable) {
    variable = uncheckedVariable("system", type, "", { location: slot, patch: LEVELS.includes(slot) });
    shader.variables.push(variable);
  }
  return variable;
}

function workgroupSize(b: Builder): Def {
  const lengths = b.shader.info.workgroupSize ?? [1, 1, 1];
  return b.vec(
    lengths.map((length) =>
      typeof length === "number" ? b.int(length) : b.loadSpecConstant({ specConstant: length }),
    ),
  );
}

function loadSystemValue(b: Builder, slot: Slot, { numComponents, bitSize }: Def): Def {
  const base = bitSize === 1 ? "bool" : (systemValueIntrinsic(slot)?.result?.type ?? "uint");
  if (numComponents === 12) return b.loadVar(systemVariable(b, slot, matrixType(4, 3)));
  if (!ARRAY_VALUES.includes(slot)) return b.loadVar(systemVariable(b, slot, vectorType(base, bitSize, numComponents)));
  const array = b.derefVar(systemVariable(b, slot, arrayType(vectorType(base, bitSize, 1), numComponents)));
  return b.vec(Array.from({ length: numComponents }, (_, i) => b.loadDeref(b.derefArray(array, i))));
}

function isBallot({ numComponents, bitSize }: Def): boolean {
  return numComponents === 4 && bitSize === 32;
}

function readsBallot({ info }: IntrinsicInstr): boolean {
  return !!info.srcs[0]?.ballot;
}

/** A ballot of any shape as four words. */
function toBallot(b: Builder, mask: Def): Def {
  const words: Def[] = [];
  for (let i = 0; i < mask.numComponents; i++) {
    const part = mask.bitSize === 64 ? b.unpack64_2x32(b.channel(mask, i)) : b.u2u32(b.channel(mask, i));
    for (let j = 0; j < part.numComponents; j++) words.push(b.channel(part, j));
  }
  return b.vec([0, 1, 2, 3].map((i) => words[i] ?? 0));
}

function fromBallot(b: Builder, ballot: Def, { numComponents, bitSize }: Def): Def {
  const part = (i: number): Def =>
    bitSize === 64 ? b.pack64_2x32(b.swizzle(ballot, [2 * i, 2 * i + 1])) : b.channel(ballot, i);
  return b.vec(Array.from({ length: numComponents }, (_, i) => part(i)));
}

const FOUR_WORDS = { numComponents: 4, bitSize: 32 } as const;

export function isLegalIntrinsic(instr: IntrinsicInstr, features: Features): boolean {
  const { op, info, srcs } = instr;
  if (info.memory === "deref") return true;
  if (info.systemValue || op === "first_invocation" || op === "last_invocation" || op === "sparse_residency_code_and")
    return false;
  if (op === "quad_broadcast") return features.version > 4 || constValue(srcs[1].def) !== undefined;
  return op === "ballot" ? isBallot(instr) : !readsBallot(instr) || isBallot(srcs[0].def);
}

/** The expansion of an intrinsic that is not legal. */
export function expandIntrinsic(b: Builder, instr: IntrinsicInstr): Def {
  const [x, y] = instr.srcs.map((src) => src.def);
  switch (instr.op) {
    case "load_workgroup_size":
      return workgroupSize(b);
    case "load_base_global_invocation_id":
      return b.zero(3);
    case "load_instance_id":
      if (isRayStage(b.shader.stage)) return loadSystemValue(b, "SYSTEM_VALUE_INSTANCE_ID", instr);
      return b.isub(loadSystemValue(b, "SYSTEM_VALUE_INSTANCE_INDEX", instr), b.loadBaseInstance());
    case "load_vertex_id_zero_base":
      return b.isub(b.loadVertexId(), b.loadFirstVertex());
    case "load_front_face_fsign":
      return b.bcsel(b.loadFrontFace(), b.float(1), b.float(-1));
    case "first_invocation":
      return b.readFirstInvocation(b.loadSubgroupInvocation());
    case "last_invocation":
      return b.ballotFindMsb(b.ballot(true, FOUR_WORDS));
    case "sparse_residency_code_and":
      return b.bcsel(b.isSparseTexelsResident(x), y, x);
    case "quad_broadcast":
      return [1, 2, 3].reduce<Def>(
        (value, lane) => b.bcsel(b.ieq(y, lane), b.quadBroadcast(x, lane), value),
        b.quadBroadcast(x, 0),
      );
    case "ballot":
      return fromBallot(b, b.ballot(x, FOUR_WORDS), instr);
    default: {
      const { info } = instr;
      return info.systemValue
        ? loadSystemValue(b, info.systemValue, instr)
        : b.intrinsic(info, y ? [toBallot(b, x), y] : [toBallot(b, x)]);
    }
  }
}
