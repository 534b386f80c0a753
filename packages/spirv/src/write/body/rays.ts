// Ray tracing and ray queries.
import { type IntrinsicInstr, opaqueType, type Src } from "@nir/core";
import { Op } from "../../grammar/enums.js";
import { opNeeds } from "../../grammar/needs.js";
import { endsRay, RAY_OPS, RAY_QUERY_VALUES } from "../../mapping/rays.js";
import { unsupported } from "../code.js";
import type { Value } from "../module/value.js";
import type { FunctionWriter } from "./function-writer.js";
import { pointerTo } from "./places.js";
import { accessedPlace } from "./pointers.js";

function pointer(f: FunctionWriter, { def }: Src): Value {
  return pointerTo(f, accessedPlace(f, def, 0));
}

function writeQueryLoad(f: FunctionWriter, instr: IntrinsicInstr<"rq_load">): void {
  const { rayQueryValue, committed } = instr.indices;
  const row = RAY_QUERY_VALUES.find(([, name]) => name === rayQueryValue);
  if (!row) throw unsupported(`a ray query has no ${rayQueryValue}`);
  const [opcode, , base, isOfHit] = row;
  const type = instr.numComponents === 12 ? f.types.matrix(4, 3, 32) : f.resultType(instr, base);
  f.module.features.use(opNeeds(opcode));
  f.open(
    opcode,
    type,
    pointer(f, instr.srcs[0]).id,
    isOfHit ? f.module.constants.uint(Number(committed)).id : undefined,
  );
  f.closeAs(instr, type);
}

/** Writes an intrinsic of ray tracing or of a ray query, and tells whether it was one. */
export function writeRay(f: FunctionWriter, instr: IntrinsicInstr): boolean {
  if (instr.op === "rq_load") {
    writeQueryLoad(f, instr);
    return true;
  }
  const [opcode] = RAY_OPS.find(([, name]) => name === instr.op) ?? [];
  if (!opcode) return false;
  f.module.features.use(opNeeds(opcode));
  const takesAnySign = opcode === Op.TraceRayKHR || opcode === Op.RayQueryInitializeKHR;
  const operands = instr.srcs.map((src, i): number => {
    const { deref, type, components = 1 } = instr.info.srcs[i];
    if (deref) return pointer(f, src).id;
    if (components > 4) return f.operands.typed(src, f.types.of(opaqueType("TypeAccelerationStructureKHR"))).id;
    return f.operands.vector(src, type ?? "uint", !type && takesAnySign).id;
  });
  if (endsRay(opcode)) f.terminate(opcode);
  else if (instr.numComponents) {
    f.open(opcode, f.resultType(instr)).all(operands);
    f.closeAs(instr, f.resultType(instr));
  } else {
    f.code.begin(opcode).all(operands);
    f.end();
  }
  return true;
}
