// What a lone shader needs before it can be linked and drawn.
import {
  arrayLength,
  Builder,
  beforeJump,
  createVariable,
  type Def,
  type DerefInstr,
  genericIndex,
  identitySwizzle,
  type NumericType,
  refreshDerefs,
  rewriteAlu,
  type Shader,
  setSrc,
  vectorType,
  withoutArrays,
} from "@nir/core";
import type { LocatedValue } from "@nir/source";
import { seededRandom } from "../scene/random.js";

/** The most colour targets that a shader keeps. */
const MAX_TARGETS = 4;

/** WGSL for one triangle that covers the target, and gives each of `inputs` values between 0 and 1, or small integers. */
export function feedingVertex(inputs: readonly LocatedValue[]): string {
  const random = seededRandom(inputs.length);
  const members = inputs.map(
    ({ location, type, interpolate }) =>
      `@location(${location}) ${interpolate ? `@interpolate(${interpolate})` : ""} v${location}: ${type},`,
  );
  const values = inputs.map(({ type, interpolate }, position) => {
    const components = Array.from({ length: Number(/vec(\d)/.exec(type)?.[1] ?? 1) }, (_, i) => {
      if (!/^f|f$/.test(type)) return Math.floor(3 * random());
      if (interpolate?.startsWith("flat")) return random().toFixed(3);
      // The first two cover a picture, and are equal in no pixel, since rounding would then decide a comparison.
      if (position === 0 && i < 2) return `${i ? 0.5013 : 0.5} + 0.5 * corner[${i}]`;
      const [x, y] = [0, 1].map(() => (0.4 * random() - 0.2).toFixed(3));
      return `0.5 + dot(corner, vec2f(${x}, ${y}))`;
    });
    return `${type}(${components})`;
  });
  return `struct Varyings { @builtin(position) position: vec4f, ${members.join(" ")} }
    @vertex fn feed(@builtin(vertex_index) i: u32) -> Varyings {
      let corner = vec2f(vec2u(i & 1, i >> 1)) * 4 - 1;
      return Varyings(vec4f(corner, 0.5, 1), ${values});
    }`;
}

/** GLSL for the other stage, with the same varyings and nothing else. */
export function partnerOf(code: string, stage: string): string {
  const head = code.match(/^#.*/gm)!;
  const varyings = code.match(/^(?!layout).*\b(in|out) .*varying\d.*;/gm) ?? [];
  const turned = varyings.map((line) =>
    line.replace("invariant ", "").replace(/\b(in|out) /, stage === "vertex" ? "in " : "out "),
  );
  const uses = varyings.map((line) => `${/varying\w+/.exec(line)};`);
  const position = stage === "vertex" ? "" : "gl_Position = vec4(0.0);";
  const extensions = head.filter((line) => /version|interpolation/.test(line));
  return [...extensions, "precision highp float;", ...turned, `void main() { ${uses.join(" ")} ${position} }`].join(
    "\n",
  );
}

function leaves(b: Builder, deref: DerefInstr): Def[] {
  const { type } = deref;
  if (type.kind !== "array") return [b.loadDeref(deref)];
  return Array.from({ length: arrayLength(type) }, (_, i) => leaves(b, b.derefArray(deref, i))).flat();
}

/** The drawings have a few float targets. Other outputs become two: a weighted sum of the floats, and a hash of the integers. */
export function collapseOutputs(shader: Shader): void {
  const outputs = shader.variables.filter((it) => it.mode === "shader_out" && genericIndex(it.location) !== undefined);
  const fits = outputs.every(
    ({ type, location }) => type === vectorType("float", 32, 4) && genericIndex(location)! < MAX_TARGETS,
  );
  if (fits) return;
  for (const output of outputs)
    Object.assign(output, { mode: "shader_temp", location: undefined, initializer: { kind: "zero" } });
  shader.functions.forEach(refreshDerefs);
  const targets = (["FRAG_RESULT_DATA0", "FRAG_RESULT_DATA1"] as const).map((location) =>
    createVariable("shader_out", vectorType("float", 32, 4), "", { location }),
  );
  shader.variables.push(...targets);
  for (const block of shader.entryPoint.endBlock.preds) {
    const b = new Builder(beforeJump(block));
    let [sum, hash]: Def[] = [b.zero(4), b.zero()];
    for (const output of outputs) {
      for (const def of leaves(b, b.derefVar(output))) {
        const value = b.swizzle(
          def,
          [0, 1, 2, 3].map((i) => i % def.numComponents),
        );
        // No large value may hide the others.
        if ((withoutArrays(output.type) as NumericType).base === "float")
          sum = b.fadd(b.fmul(sum, -0.9), b.fdiv(value, b.fadd(b.fabs(value), 1)));
        else for (let i = 0; i < 4; i++) hash = b.iadd(b.imul(hash, 31), b.channel(value, i));
      }
    }
    b.storeVar(targets[0], sum);
    b.storeVar(targets[1], b.u2f32(b.iand(b.ushr(b.ixor(hash, b.ushr(hash, 25)), b.int([0, 7, 14, 21])), 127)));
  }
}

/** A generated bit field may reach past the end of its word, where each driver has its own result. */
export function fitBitFields(shader: Shader): void {
  rewriteAlu(shader, (b, { op, srcs }) => {
    if (!/bitfield_(insert|extract)$/.test(op)) return false;
    for (const src of srcs.slice(-2)) setSrc(src, b.umin(src, 16), identitySwizzle(src.swizzle.length));
    return true;
  });
}
