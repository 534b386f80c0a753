import { deepStrictEqual, strictEqual } from "node:assert";
import {
  Builder,
  createShader,
  type Def,
  type Instr,
  instrs,
  type PassDescriptor,
  print,
  type Shader,
  type Stage,
  validate,
} from "@nir/core";

/** A shader whose entry point `body` builds. */
export function build(stage: Stage, body: (b: Builder) => unknown): Shader {
  const shader = createShader(stage);
  if (stage === "compute" || stage === "mesh") shader.info.workgroupSize = [8, 1, 1];
  body(new Builder(shader));
  return shader;
}

/** Gives a value a use that no pass looks into or removes. */
export function sink(b: Builder, def: Def): void {
  b.storeSsbo(def.bitSize === 1 ? b.b2i32(def) : def, 0, 0);
}

/** A shader's instructions with one opcode, in order. */
export function find<Op extends Instr["op"]>(shader: Shader, op: Op): (Instr & { op: Op })[] {
  return instrs(shader).filter((instr): instr is Instr & { op: Op } => instr.op === op);
}

/** A shader's opcodes that match, in order. */
export function opsOf(shader: Shader, pattern: RegExp): string[] {
  return instrs(shader)
    .map(({ op }) => op)
    .filter((op) => pattern.test(op));
}

function holdToContract(shaders: readonly Shader[], run: () => boolean): boolean {
  const texts = (): string[] => shaders.map((shader) => print(shader));
  for (const shader of shaders) validate(shader);
  const before = texts();
  const changed = run();
  for (const shader of shaders) validate(shader);
  const after = texts();
  strictEqual(changed, before.join() !== after.join(), "the pass must return whether it changed anything");
  strictEqual(run(), false, "a second run must return false");
  deepStrictEqual(texts(), after);
  return changed;
}

/** Runs a pass, and asserts that it leaves valid IR, says whether it changed it, and has nothing left to do. */
export function applyPass<Options extends object>(
  pass: PassDescriptor<Options>,
  shader: Shader,
  options?: Options,
): boolean {
  return holdToContract([shader], () => pass.run!(shader, options as Options));
}

/** `applyPass` across two stages. */
export function applyLinked(pass: PassDescriptor, producer: Shader, consumer: Shader): boolean {
  return holdToContract([producer, consumer], () => pass.link!(producer, consumer, {}));
}
