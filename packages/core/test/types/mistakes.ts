// Only compiled. The compiler fails on an expected error that does not happen, and on any other.
import { type Builder, type Def, definePass, type Instr, registerIntrinsic, setIndices } from "@nir/core";

const laneSwap = { srcs: [{}], result: { like: 0 }, indices: ["base"], readsOtherLanes: true } as const;
registerIntrinsic("lane_swap", laneSwap);

declare module "@nir/core" {
  interface IntrinsicTable {
    lane_swap: typeof laneSwap;
  }
}

export function building(b: Builder, x: Def): void {
  b.ffma(x, 2, b.froundEven(x));
  // @ts-expect-error A misspelt opcode.
  b.fmull(x, x);
  // @ts-expect-error A misspelt opcode, by name.
  b.alu("fmull", [x, x]);
  // @ts-expect-error A missing source.
  b.ffma(x, x);
  // @ts-expect-error One source too many.
  b.fneg(x, x);
  // @ts-expect-error A source that is no value.
  b.fneg("1");

  b.storeShared(x, 0, { base: 16, writeMask: 1 });
  // @ts-expect-error A missing source.
  b.storeShared(x);
  // @ts-expect-error A misspelt index.
  b.storeShared(x, 0, { bass: 16 });
  // @ts-expect-error Another intrinsic's index.
  b.storeShared(x, 0, { binding: 1 });
  // @ts-expect-error An index of the wrong type.
  b.reduce(x, { reductionOp: "plus" });
  // @ts-expect-error A misspelt intrinsic.
  b.intrinsic("load_shard", [x]);
  // @ts-expect-error An index of the wrong type.
  setIndices(b.loadShared(0), { base: "16" });

  b.intrinsic("lane_swap", [x], { base: 1 });
  // @ts-expect-error A registered intrinsic is checked too.
  b.intrinsic("lane_swap", [x, x]);

  b.tex("txl", { coord: x, lod: 0 });
  // @ts-expect-error A misspelt texture source.
  b.tex("txl", { coord: x, level: 0 });
}

export function reading(instr: Instr): number {
  // @ts-expect-error Instructions change only through functions.
  instr.numComponents = 2;
  // @ts-expect-error Only constants have values.
  instr.values;
  return instr.op === "load_shared" ? instr.indices.base : 0;
}

export const pass = definePass<{ limit?: number }>({
  name: "limited",
  summary: "Describes the wrong option",
  // @ts-expect-error Each option needs a description.
  options: { limt: { type: "integer", summary: "" } },
});
