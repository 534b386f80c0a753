// Whether two implementations drew the same picture, apart from pixels that rounding alone could change.
import { seededRandom } from "../scene/random.js";
import type { Webgl } from "./browser.js";
import type { Drawing, Picture, Program } from "./drawing.js";

/** One step of an 8-bit colour, relative to the larger of 1 and the expected value. */
export const TOLERANCE = 1 / 256;

/** A difference up to this many times what a nudge causes is put down to rounding. */
const MARGIN = 2;

/** The error that GLSL ES allows `sin` and `cos`, and about that of `pow`, `exp` and the inverse functions. */
const FUNCTION_ERROR = 2 ** -11;
const NUDGED_FUNCTIONS = ["sin", "cos", "tan", "asin", "acos", "exp", "exp2", "log", "log2"];

/** What a few operations can differ by when they are fused or regrouped. */
const ROUNDING_ERROR = 2 ** -21;

const CORNERS = 4;

/** How far a rasteriser may move a vertex, in pixels: WebGL2 promises four bits below the pixel. */
export const SUBPIXEL = 2 ** -4;

export interface Comparison {
  /** The pixels that WebGL2 drew, in colour or depth. */
  readonly drawn: number;
  /** Those that differ by more than the tolerance, but are ill-conditioned. */
  readonly excused: number;
  /** Those that differ with no excuse. */
  readonly wrong: number;
  /** The first of them. */
  readonly detail?: string;
}

/** Adds lines to a shader, after its `#version`. */
export function withPrelude(source: string, lines: readonly string[]): string {
  return source.replace(/^(\s*#\s*version.*\n)?/, (version) => `${version}${lines.join("\n")}\n`);
}

/** A program whose vertices move by up to `shift` pixels, and whose functions err as much as they may. */
function nudged(
  { vertex, fragment }: Program,
  { size }: Drawing,
  seed: number,
  shift: number,
  step: readonly number[],
): Program {
  const random = seededRandom(seed);
  const signed = (): number => 2 * random() - 1;
  const literal = (value: number): string => `(${value.toExponential(9)})`;
  // A shader may have a function or a macro of its own with such a name.
  const isFree = (name: string): boolean => !new RegExp(`(define|float|vec\\d)\\s+${name}\\b`).test(vertex + fragment);
  const errors = NUDGED_FUNCTIONS.filter(isFree).map((name) => {
    const error = FUNCTION_ERROR * signed();
    return `#define ${name}(x) (${name}(x) ${/^(sin|cos)$/.test(name) ? `+ ${literal(error)}` : `* ${literal(1 + error)}`})`;
  });
  for (const name of ["fract", "floor"].filter(isFree))
    errors.push(`#define ${name}(x) ${name}((x) * ${literal(1 + ROUNDING_ERROR * signed())})`);
  // The first few move the whole mesh to each corner, so that every edge goes both ways. The rest move each vertex apart.
  const move = size.map(
    (pixels, axis) => (2 * shift * (seed < CORNERS ? ((seed >> axis) & 1) * 2 - 1 : signed())) / pixels,
  );
  // A rasteriser snaps a small move away, but a change of W still moves the varyings.
  const main = `void main() {
    nudgedMain();
    vec2 move = vec2(${move.map(literal)})${seed < CORNERS ? "" : " * (2.0 * fract(731.0 * gl_Position.yx + 0.9) - 1.0)"};
    gl_Position.xy += gl_Position.w * (move + vec2(${size.map((pixels, axis) => literal((2 * step[axis]) / pixels))}));
    gl_Position *= 1.0 + dot(move, gl_Position.xy / gl_Position.w);
  }`;
  return {
    vertex: `${withPrelude(vertex, [...errors, "#define main nudgedMain"])}\n#undef main\n${main}\n`,
    fragment: withPrelude(fragment, errors),
  };
}

/** The greatest relative difference in any channel of a pixel. GLSL leaves a NaN or an infinity undefined. */
function distance(expected: Picture, actual: Picture, pixel: number): number {
  let most = 0;
  expected.forEach((plane, target) => {
    for (let at = 4 * pixel; at < 4 * pixel + 4; at++) {
      if (plane[at] === actual[target][at] || (Number.isNaN(plane[at]) && Number.isNaN(actual[target][at]))) continue;
      const difference = Math.abs(plane[at] - actual[target][at]) / Math.max(1, Math.abs(plane[at]));
      most = Math.max(most, Number.isNaN(difference) ? Infinity : difference);
    }
  });
  return most;
}

/**
 * Compares `actual` with what WebGL2 draws. A pixel that differs is ill-conditioned, and excused, if WebGL2's own value
 * is not finite, or moves at least half as far when the program is nudged. `shift` is how far a nudge moves vertices.
 * Each of the `nudges` compiles the program anew, and is made only while a pixel is still unexplained.
 */
export async function compareWithWebgl(
  webgl: Webgl,
  program: Program,
  drawing: Drawing,
  actual: Picture,
  shift = SUBPIXEL,
  nudges = 16,
): Promise<Comparison> {
  const [width, height] = drawing.size;
  const expected = await webgl.draw(program, drawing);
  const channels = (picture: Picture, pixel: number): number[] =>
    picture.flatMap((plane) => [...plane.subarray(4 * pixel, 4 * pixel + 4)]);
  const pixels = Array.from({ length: width * height }, (_, pixel) => pixel);
  const differing = pixels.filter((pixel) => distance(expected, actual, pixel) > TOLERANCE);
  let wrong = differing.filter((pixel) => channels(expected, pixel).every(Number.isFinite));
  for (let seed = 0; seed < nudges && wrong.length > 0; seed++) {
    // A derivative may come from either row or column of a quad. A mesh that is drawn a pixel further on has other quads.
    const regroups = shift >= SUBPIXEL && seed >= CORNERS && seed < 2 * CORNERS && /\bdFd[xy]\b/.test(program.fragment);
    const step = regroups ? [seed & 1, (seed >> 1) & 1] : [0, 0];
    const drawn = await webgl.draw(nudged(program, drawing, seed, shift, step), drawing);
    const moved = drawn.map((plane, target) => {
      const offset = 4 * (step[0] - step[1] * width);
      return plane.map((_, at) => plane[at + offset] ?? expected[target][at]);
    });
    wrong = wrong.filter(
      (pixel) => distance(expected, actual, pixel) > TOLERANCE + MARGIN * distance(expected, moved, pixel),
    );
  }
  const show = (picture: Picture): string =>
    channels(picture, wrong[0])
      .map((it) => +it.toPrecision(5))
      .join(" ");
  const depth = expected.at(-1)!;
  return {
    drawn: pixels.filter((pixel) => depth[4 * pixel] < 1).length,
    excused: differing.length - wrong.length,
    wrong: wrong.length,
    ...(wrong.length > 0 && {
      detail: `at (${wrong[0] % width}, ${Math.floor(wrong[0] / width)}), WebGL2 has ${show(expected)}, not ${show(actual)}`,
    }),
  };
}
