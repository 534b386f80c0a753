import { aluInfo, aluOps, intrinsicInfo, intrinsicOps, texOps, texSrcKinds } from "@nir/core";

/** A line for each thing in core's tables that NIR text can name. An addition to the tables only adds lines. */
export function vocabulary() {
  const intrinsicLines = (op) => {
    const { srcs, indices, extraIndices } = intrinsicInfo(op);
    return [`@${op} ${srcs.length}`, ...[...indices, ...extraIndices].map((index) => `@${op} ${index}`)];
  };
  return [
    ...aluOps().map((op) => `${op} ${aluInfo(op).inputs.length}`),
    ...intrinsicOps().flatMap(intrinsicLines),
    ...texOps().map((op) => `tex ${op}`),
    ...texSrcKinds().map((kind) => `tex (${kind})`),
  ];
}
