import { type BitSize, createShader, instrs, type Shader, type ShaderFunction, type Stage } from "@nir/core";
import {
  anyOpcode,
  assign,
  componentwise,
  compute,
  flag,
  matrix,
  partlyDefined,
  registerValue,
  twoIfs,
} from "./arithmetic.js";
import { call, declareFunction, enterFunction, leaveFunction } from "./calls.js";
import { hasJumped, ifStatement, jump, loopStatement, switchStatement } from "./control-flow.js";
import { Dice, times } from "./dice.js";
import { Emitter, type Register, type ShaderState } from "./emitter.js";
import { anyType } from "./expressions.js";
import { ladder } from "./ladders.js";
import { discard, frontFace, quadVote, sampleMask, scan, shuffles, subgroup } from "./lanes.js";
import { constantTable, deviceAddress, divide, integerOpcode, ownShared } from "./machine.js";
import { anyImage, anyLanes, anyTexture } from "./machine-units.js";
import {
  buffer,
  checkedLoad,
  copy,
  declarePlaces,
  element,
  exchange,
  image,
  loadStatement,
  pointer,
  storeStatement,
  storeTo,
  table,
} from "./memory.js";
import { regather, rotate, staleLoad, storeRun, zeroed } from "./moves.js";
import { emitVertex, executionModes, fillOutputs, ownOutput, primitive } from "./primitives.js";
import type { Program, Statement } from "./program.js";
import { LANES, Resources, UINT, VEC4 } from "./resources.js";
import { observe } from "./results.js";
import { dependentTexture, derivative, texture } from "./textures.js";
import { declareVaryings, passOn, varying } from "./varyings.js";

const BUILDERS: Record<Statement["kind"], (e: Emitter, statement: Statement) => void> = {
  if: ifStatement,
  loop: loopStatement,
  switch: switchStatement,
  ladder,
  store: storeStatement,
  load: loadStatement,
  compute,
  assign,
  anyOpcode,
  matrix,
  componentwise,
  partlyDefined,
  twoIfs,
  jump,
  call,
  copy,
  flag,
  checkedLoad,
  table,
  pointer,
  storeRun,
  staleLoad,
  regather,
  rotate,
  zeroed,
  buffer,
  image,
  exchange,
  subgroup,
  shuffles,
  scan,
  quadVote,
  frontFace,
  sampleMask,
  texture,
  dependentTexture,
  derivative,
  discard,
  varying,
  primitive,
  divide,
  integerOpcode,
  constantTable,
  ownShared,
  deviceAddress,
  anyLanes,
  anyTexture,
  anyImage,
};

const NOT_PORTABLE: readonly Statement["kind"][] = ["sampleMask", "scan", "texture", "dependentTexture", "varying"];

function emit(e: Emitter, statements: readonly Statement[] = []): void {
  for (const statement of statements) {
    if (hasJumped(e)) return;
    if (e.shared.leftOut.includes(statement.kind)) continue;
    e.dice = new Dice(statement.seed);
    BUILDERS[statement.kind](e, statement);
    e.b.flags = 0;
  }
}

function declareRegisters(e: Emitter): void {
  const { dice } = e;
  const form = dice.pick(["one", "mask", "float"]);
  const wide: Register = { form, type: anyType(e, form === "float" ? "float" : "uint", dice.pick([1, 1, 1, 2])) };
  for (const register of [
    { type: UINT },
    { type: dice.percent(40) ? UINT : anyType(e) },
    wide,
    ...times(dice.below(2), () => wide),
  ]) {
    const def = registerValue(e, register);
    e.registers.push(register);
    e.held.push(def);
  }
}

function buildFunction(shared: ShaderState, fn: ShaderFunction, seed: number, body: readonly Statement[]): void {
  const e = new Emitter(shared, fn, new Dice(seed));
  declareRegisters(e);
  declarePlaces(e);
  enterFunction(e);
  if (e.feedsNext) fillOutputs(e);
  else if (fn === fn.shader.entryPoint) observe(e, e.held[0], UINT);
  if (e.stage === "geometry") emitVertex(e);

  emit(e, body);

  e.dice = new Dice(~seed);
  leaveFunction(e);
  // Some functions have no effects but those of their statements.
  if (fn.params.length && e.dice.percent(50)) return;
  if (e.feedsNext) {
    storeTo(e, element(e, ownOutput(e, e.dice.pick(shared.outputs)), 100));
    times(e.dice.between(1, 3), () => passOn(e));
    if (e.stage === "geometry") e.b.emitVertex({ streamId: 0 });
    return;
  }
  if (e.stage === "fragment" && !shared.portable) times(e.dice.below(4), () => varying(e));
  e.registers.forEach(({ type }, i) => void observe(e, e.held[i], type));
}

/** Declares a stage's varyings. Those that face the other stage of a pair come from the same seed as that stage's. */
function declareInterface(
  resources: Resources,
  seed: number,
  isProducer: boolean,
): Pick<ShaderState, "inputs" | "outputs" | "patchOutputs"> {
  const { stage } = resources.shader;
  const [facing, away] = [new Dice(seed + 1), new Dice(seed + 2)];
  const takes = stage !== "compute" && stage !== "vertex";
  const gives = stage !== "compute" && stage !== "fragment";
  const inputs = takes ? declareVaryings(resources, "shader_in", isProducer ? away : facing) : [];
  const given = gives ? declareVaryings(resources, "shader_out", isProducer ? facing : away) : [];
  if (gives && stage !== "tess_ctrl") {
    const fields = { location: "VARYING_SLOT_POS", invariant: away.percent(40) } as const;
    given.push(resources.declare("position_out", "shader_out", VEC4, fields));
  }
  return { inputs, outputs: given.filter(({ patch }) => !patch), patchOutputs: given.filter(({ patch }) => patch) };
}

function buildShader(stage: Stage, program: Program, isProducer: boolean): Shader {
  const shader = createShader(stage);
  const dice = new Dice(program.seed);
  const resources = new Resources(shader);
  const { portable = false } = program;
  const sizes = (share: number, ...others: BitSize[]): BitSize[] =>
    dice.percent(program.machine ? 2 * share : share) && !portable ? [32, 32, dice.pick(others)] : [32];
  const shared: ShaderState = {
    resources,
    ...declareInterface(resources, program.seed, isProducer),
    intSizes: sizes(40, 8, 16, 64),
    floatSizes: sizes(20, 16, 64),
    arrayOutputs: dice.percent(40),
    systemVariables: dice.percent(50),
    portable,
    leftOut: [...(portable ? NOT_PORTABLE : []), ...(program.without ?? [])],
    callees: [],
    results: { uint: 0, float: 0 },
    emit,
  };
  if (stage === "compute") shader.info.workgroupSize = [LANES, 1, 1];
  if (program.machine && program.seed % 5 === 0) shader.info.robustAccess = true;
  Object.assign(shader.info, executionModes(stage));

  const body = isProducer ? program.producer : program.main;
  for (const statements of hasCall(body) ? program.functions : []) {
    const fn = declareFunction(shader, `function${shared.callees.length}`, dice);
    buildFunction(shared, fn, dice.below(2 ** 30), statements);
    const terminates = instrs(shader).some((instr) => instr.op === "terminate" || instr.op === "terminate_if");
    shared.callees.push({ fn, terminates });
  }
  buildFunction(shared, shader.entryPoint, program.seed + stage.length, body);
  return shader;
}

function hasCall(statements: readonly Statement[] = []): boolean {
  return statements.some(({ kind, first, second }) => kind === "call" || hasCall(first) || hasCall(second));
}

/** Builds a program: one shader, or a producer and its consumer. */
export function buildShaders(program: Program): Shader[] {
  const { stages } = program;
  return stages.map((stage, i) => buildShader(stage, program, i < stages.length - 1));
}
