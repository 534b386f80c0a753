// Only compiled. The compiler fails on an expected error that does not happen, and on any other.
import {
  type Builder,
  before,
  createVariable,
  type Def,
  definePass,
  genericSlot,
  type Instr,
  imageType,
  type LoopExits,
  offsetSlot,
  registerIntrinsic,
  type Shader,
  type Slot,
  scalarType,
  setIndices,
  structType,
  type Variable,
  vectorType,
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

export function loose(b: Builder, x: Def, variable: Variable, instr: Instr): void {
  // @ts-expect-error A misspelt slot.
  createVariable("shader_in", vectorType("float", 32, 4), "x", { location: "VARYING_SLOT_VAR_0" });
  // @ts-expect-error GLSL's name of a format.
  imageType("storage", "2D", { format: "rgba8" });
  // @ts-expect-error An instruction with no result is no source.
  b.fadd(b.terminate(), 1);
  // @ts-expect-error Nor is a store.
  b.storeVar(variable, b.storeVar(variable, x));
  // @ts-expect-error A constant is no deref.
  b.loadDeref(b.float(1));
  // @ts-expect-error Nor is a number, by name.
  b.intrinsic("store_deref", [0, x]);
  // @ts-expect-error Both sides of a copy are derefs.
  b.copyDeref(b.derefVar(variable), b.fneg(x));

  // What may be a deref is taken, and a store is still an instruction.
  b.copyDeref(x, instr.srcs[0]);
  before(b.storeDeref(b.derefVar(variable), 1, { writeMask: 1 }));
}

export function tuples(b: Builder, x: Def, many: Def[]): void {
  const pair: [Def, Def] = b.if(
    x,
    () => [x, x],
    () => [x, b.fneg(x)],
  );
  const any: Def[] = b.if(
    x,
    () => many,
    () => pair,
  );
  // @ts-expect-error The branches give two values.
  const [, , _third] = b.if(
    x,
    () => [x, x],
    () => [x, x],
  );
  // @ts-expect-error The branches disagree.
  const [_first] = b.if(
    x,
    () => [x, x],
    () => [x],
  );
  const nothing = b.if(
    x,
    () => b.demote(),
    () => b.terminate(),
  );
  // @ts-expect-error Those branches give no value.
  b.fneg(nothing);

  const carried: [Def, Def] = b.loop([x, 0], ([sum, i], exits) => {
    exits.breakIf(x);
    // @ts-expect-error The loop carries two values.
    exits.continue([sum]);
    // @ts-expect-error And so gives two.
    exits.break([sum]);
    return [b.iadd(sum, i), i];
  });
  const [_only]: [Def] = b.loop(carried, ([sum], exits: LoopExits<2, 1>) => void exits.break([sum]));
  b.loop(pair, (values) => values.map((value) => b.fneg(value)));
  b.loop(any, (values, exits) => void exits.break(values.slice(1)));
  b.loop([], (_, exits) => {
    exits.break();
  });
  // @ts-expect-error The body gives too few.
  b.loop([x, x], ([sum]) => [sum]);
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
