// Only compiled. The compiler fails on an expected error that does not happen, and on any other.
import {
  type Builder,
  createVariable,
  type Def,
  definePass,
  genericSlot,
  type Instr,
  imageType,
  offsetSlot,
  registerIntrinsic,
  type Shader,
  type Slot,
  scalarType,
  setIndices,
  structType,
  type Variable,
} from "@nir/core";

const laneSwap = { srcs: [{}], result: { like: 0 }, indices: ["base"], readsOtherLanes: true } as const;
registerIntrinsic("lane_swap", laneSwap);

declare module "@nir/core" {
  interface IntrinsicTable {
    lane_swap: typeof laneSwap;
  }
  interface SlotTable {
    VARYING_SLOT_OURS: true;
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

export const slots: Slot[] = [
  "VARYING_SLOT_VAR12",
  "SYSTEM_VALUE_FRONT_FACE",
  // @ts-expect-error A misspelt slot.
  "VARYING_SLOT_VAR_0",
  // @ts-expect-error A number on a slot that has none.
  "VARYING_SLOT_POS0",
];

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

export function naming(b: Builder, variable: Variable, i: number): void {
  const type = scalarType("float");
  createVariable("shader_in", type, "", { location: `VARYING_SLOT_VAR${i}` });
  createVariable("system", type, "", { location: "SYSTEM_VALUE_VERTICES_IN" });
  variable.location = offsetSlot(genericSlot("vertex", "shader_in", i), 1);
  variable.location = "VARYING_SLOT_OURS";
  imageType("storage", "2D", { format: "r8g8b8a8_unorm" });
  // @ts-expect-error A misspelt slot.
  createVariable("system", type, "", { location: "SYSTEM_VALUE_FRONT_FACING" });
  // @ts-expect-error An intrinsic that reads no system value.
  variable.location = "SYSTEM_VALUE_PARAM";
  // @ts-expect-error A misspelt slot of a member.
  structType("Block", [{ name: "x", type, qualifiers: { location: "VARYING_SLOT_POSITION" } }]);
  // @ts-expect-error A misspelt slot of a lowered access.
  b.loadInput(0, { io: { location: "VARYING_SLOT_VRA0", slots: 1 } });
  // @ts-expect-error A misspelt slot does not become one by an offset.
  variable.location = offsetSlot("VARYING_SLOT_VRA0", 1);
  // @ts-expect-error A test that could never hold.
  variable.invariant = variable.location === "FRAG_RESULT_DEPT";
  // @ts-expect-error WebGPU's name of a format.
  imageType("storage", "2D", { format: "rgba8unorm" });
}

export function stating({ info }: Shader): void {
  info.tess.primitiveMode = "quads";
  // @ts-expect-error A value by its number.
  info.tess.primitiveMode = "2";
  // @ts-expect-error A mode of another stage.
  info.gs.earlyFragmentTests = true;
}
