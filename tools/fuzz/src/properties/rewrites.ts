// What each rewrite of the five published passes leaves behind, to show that the generator reaches it.
import { type Instr, instrs, type Shader, texSrc } from "@nir/core";

/** A number that the rewrite raises. */
type Measure = (shader: Shader) => number;

const counting =
  (matches: (instr: Instr) => unknown): Measure =>
  (shader) =>
    instrs(shader).filter(matches).length;
const opcode = (pattern: RegExp): Measure => counting(({ op }) => pattern.test(op));
const fewer =
  (measure: Measure): Measure =>
  (shader) =>
    -measure(shader);
const narrowed = (op: RegExp): Measure => counting((instr) => op.test(instr.op) && instr.srcs[0].def.kind === "phi");
const wholeIo =
  (mode: string, kind: string): Measure =>
  (shader) =>
    shader.variables.filter((variable) => variable.mode === mode && variable.type.kind === kind).length;

/** By pass, then by rewrite. */
export const REWRITES: Readonly<Record<string, Readonly<Record<string, Measure>>>> = {
  "opt-phi-to-bool": {
    "form one": narrowed(/^b2i/),
    "form mask": narrowed(/^bcsel/),
    "form float": narrowed(/^b2f/),
    "loop phi": counting(({ kind, bitSize, block }) => kind === "phi" && bitSize === 1 && block.list.first === block),
  },
  "opt-intrinsics": {
    "select of shuffles": fewer(opcode(/^shuffle$/)),
    "front-face sign": opcode(/^load_front_face_fsign$/),
    "quad vote": opcode(/^quad_vote/),
    "inclusive scan": opcode(/^inclusive_scan$/),
    "helper flag": opcode(/^load_helper_invocation$/),
  },
  "opt-tex-skip-helpers": {
    "flag set": counting((instr) => instr.kind === "tex" && instr.params.skipHelpers),
  },
  "amd-lower-tex": {
    "layer rounded": opcode(/^fround_even$/),
    "cube projected": opcode(/^cube_amd$/),
    "cube gradients": counting((instr) => instr.op === "txd" && instr.params.loweredCube),
    "layer clamped": opcode(/^fmax$/),
    "coordinate hoisted": opcode(/^strict_wqm_coord_amd$/),
    "offset renamed": counting((instr) => instr.kind === "tex" && texSrc(instr, "backend2")),
    "derivative hoisted": fewer(
      counting((instr) => instr.op.startsWith("dd") && instr.block.list.owner?.kind !== "function"),
    ),
  },
  "lower-io-arrays": {
    "input array": fewer(wholeIo("shader_in", "array")),
    "output array": fewer(wholeIo("shader_out", "array")),
    "input matrix": fewer(wholeIo("shader_in", "matrix")),
    "output matrix": fewer(wholeIo("shader_out", "matrix")),
  },
};

/** The rewrites of a pass that turned `before` into `after`. */
export function rewritesFired(pass: string, before: readonly Shader[], after: readonly Shader[]): string[] {
  const fired = ([, measure]: [string, Measure]): boolean =>
    after.some((shader, i) => measure(shader) > measure(before[i]));
  return Object.entries(REWRITES[pass] ?? {})
    .filter(fired)
    .map(([name]) => name);
}
