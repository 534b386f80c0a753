import {
  type BitSize,
  createFunction,
  createShader,
  instrs,
  type Shader,
  type ShaderFunction,
  type Stage,
} from "@nir/core";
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
import { hasJumped, ifStatement, jump, loopStatement, switchStatement } from "./control-flow.js";
import { Dice, times } from "./dice.js";
import { Emitter, type Register, type ShaderState } from "./emitter.js";
import { anyType } from "./expressions.js";
import { discard, frontFace, quadVote, sampleMask, scan, shuffles, subgroup } from "./lanes.js";
import {
  buffer,
  call,
  checkedLoad,
  copy,
  declarePlaces,
  element,
  exchange,
  fill,
  image,
  loadStatement,
  PARAMETERS,
  storeStatement,
  storeTo,
  table,
} from "./memory.js";
import type { Program, Statement } from "./program.js";
import { LANES, Resources, UINT, VEC4 } from "./resources.js";
import { observe } from "./results.js";
import { dependentTexture, derivative, texture } from "./textures.js";
import { declareVaryings, varying } from "./varyings.js";

const BUILDERS: Record<Statement["kind"], (e: Emitter, statement: Statement) => void> = {
  if: ifStatement,
  loop: loopStatement,
  switch: switchStatement,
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
};

function emit(e: Emitter, statements: readonly Statement[] = []): void {
  for (const statement of statements) {
    if (hasJumped(e)) return;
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
  const isVertex = e.stage === "vertex";
  declareRegisters(e);
  declarePlaces(e);
  if (isVertex) {
    const position = shared.resources.declare("position_out", "shader_out", VEC4, {
      location: "VARYING_SLOT_POS",
      invariant: e.dice.percent(40),
    });
    for (const variable of [position, ...shared.varyings]) fill(e, e.path(variable), e.dice.below(3));
  } else if (fn === fn.shader.entryPoint) observe(e, e.held[0], UINT);

  emit(e, body);

  e.dice = new Dice(~seed);
  if (e.stage === "fragment") times(e.dice.below(4), () => varying(e));
  if (isVertex) storeTo(e, element(e, e.path(e.dice.pick(shared.varyings)), 100));
  else e.registers.forEach(({ type }, i) => void observe(e, e.held[i], type));
}

function buildShader(stage: Stage, program: Program): Shader {
  const shader = createShader(stage);
  const dice = new Dice(program.seed);
  const resources = new Resources(shader);
  const varyings =
    stage === "compute" ? [] : declareVaryings(resources, stage === "vertex" ? "shader_out" : "shader_in", dice);
  const sizes = (share: number, ...others: BitSize[]): BitSize[] =>
    dice.percent(share) ? [32, 32, dice.pick(others)] : [32];
  const shared: ShaderState = {
    resources,
    varyings,
    intSizes: sizes(40, 8, 16, 64),
    floatSizes: sizes(20, 16, 64),
    arrayOutputs: dice.percent(40),
    systemVariables: dice.percent(50),
    callees: [],
    results: { uint: 0, float: 0 },
    emit,
  };
  if (stage === "compute") shader.info.workgroupSize = [LANES, 1, 1];
  if (stage === "fragment") shader.info.properties.set("origin_upper_left", "true");

  const body = stage === "vertex" ? program.producer : program.main;
  for (const statements of stage !== "vertex" && hasCall(body) ? program.functions : []) {
    const fn = createFunction(shader, `function${shared.callees.length}`, PARAMETERS);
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
  const stages: Stage[] = program.kind === "linked" ? ["vertex", "fragment"] : [program.kind];
  return stages.map((stage) => buildShader(stage, program));
}
