// WebGL2 must draw from our GLSL what Dawn draws from WGSL, or for a WebGL program what it draws from the source.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { compile, link, readShaders, runPasses, wgslToGlsl } from "@nir/compiler";
import { instrs, NirError, type Shader } from "@nir/core";
import { type GlslReflection, type GlslResult, writeGlsl } from "@nir/glsl";
import { transitions } from "@nir/shaders";
import type { Reflection } from "@nir/source";
import { linkWgsl, readWgsl, writeWgsl } from "@nir/wgsl";
import { reflectWgsl } from "@nir/wgsl-source";
import { generatedShaders } from "@nir-tools/fuzz";
import { ROOT } from "../toolchain/folders.js";
import type { Webgl } from "../webgl/browser.js";
import { compareWithWebgl, SUBPIXEL, withPrelude } from "../webgl/compare.js";
import { drawOnDawn, type Translated } from "../webgl/dawn.js";
import { type Drawing, flipRows } from "../webgl/drawing.js";
import { STEADY, sumComparisons, type Trial } from "../webgl/judge.js";
import { type NamedScene, ON_THE_GRID, PROGRESS, SIZE } from "../webgl/sets.js";
import { bindForWebgl, seedResources } from "./resources.js";
import { collapseOutputs, feedingVertex, fitBitFields } from "./stages.js";

const FIXTURES = join(ROOT, "packages/glsl/test/fixtures/expected");

/** Those that WebGL2 lacks, and derivatives, whose accuracy it leaves to the driver. */
const LEFT_OUT = ["subgroup", "shuffles", "quadVote", "derivative"] as const;

const SPARE_SEEDS = 1_000_000;

/** Of the seeds that a program's resources may get. */
const LAST_SEED = 7;

/** One program in both languages. */
interface Pair {
  readonly wgsl: Translated;
  readonly glsl: readonly [vertex: GlslResult, fragment: GlslResult];
  /** It has two triangles of its own, rather than one that covers the target. */
  readonly hasGeometry?: boolean;
  readonly intoTexture?: boolean;
  /** One drawing is made with each as the first uniform buffer. */
  readonly buffers?: readonly Uint8Array[];
}

function comparer(
  webgl: Webgl,
  { wgsl, glsl, hasGeometry, intoTexture, buffers }: Pair,
  nudges: number | undefined,
  seed: number,
): ReturnType<typeof sumComparisons> {
  const [resources, reflection] = seedResources(wgsl.reflection, seed);
  const targets = Math.max(0, ...glsl[1].reflection.outputs.map(({ location }) => location)) + 1;
  const common = { size: SIZE, targets, attributes: {}, indices: hasGeometry ? [0, 1, 2, 3, 4, 5] : [0, 1, 2] };
  const program = { vertex: glsl[0].code, fragment: glsl[1].code };
  const stages = glsl.map((stage) => stage.reflection);
  return sumComparisons(buffers ?? [undefined], async (buffer) => {
    if (buffer) resources.blocks["0.0[0]"] = buffer;
    // WebGL has the opposite winding in a texture, and its first row is the bottom of what is read back.
    const drawn = await drawOnDawn(
      { ...wgsl, reflection, frontFace: intoTexture ? "cw" : "ccw" },
      { ...common, ...resources },
    );
    const picture = intoTexture ? drawn.map((plane) => flipRows(plane, SIZE[0])) : drawn;
    const drawing = { ...common, ...bindForWebgl(stages, resources, SIZE[1]) };
    return compareWithWebgl(webgl, program, drawing, picture, hasGeometry ? SUBPIXEL : ON_THE_GRID, nudges);
  });
}

/** The two stages of GLSL are written apart, and from different languages. */
function withVertex(fragment: Shader): Pair {
  collapseOutputs(fragment);
  const written = writeGlsl(fragment);
  const [vertex] = readWgsl(feedingVertex(writeWgsl(fragment).reflection.entryPoints[0].inputs)).shaders;
  const linked = linkWgsl(vertex, fragment);
  const wgsl = { vertex: linked.vertex.code, fragment: linked.fragment.code, reflection: linked.reflection };
  return { wgsl, glsl: [writeGlsl(vertex), written] };
}

function fromGlsl(source: string, optimize: boolean): Pair {
  const [shader] = readShaders(source, { stage: "fragment" });
  runPasses(shader, { optimize });
  return withVertex(shader);
}

type Route = (source: string, entry: string) => { readonly output: string; readonly reflection: GlslReflection };

const WGSL_ROUTES: Readonly<Record<string, Route>> = {
  wgslToGlsl: (source, entry) => wgslToGlsl(source, { entry }),
  "-O, minified, into a texture": (source, entry) =>
    compile(source, { entry, to: "glsl", optimize: true, minify: true, renderTarget: "texture" }),
};

/** Dawn runs the source itself. */
function fromWgsl(own: string, route: Route, intoTexture: boolean): Pair {
  const hasGeometry = own.includes("@vertex");
  const source = hasGeometry
    ? own
    : own + feedingVertex(reflectWgsl(own).entryPoints[0].inputs).replace(/\bVaryings\b/g, "Fed");
  const reflection: Reflection = reflectWgsl(source);
  const [vertex, fragment] = ["vertex", "fragment"].map((stage) => {
    const written = route(source, reflection.entryPoints.find((it) => it.stage === stage)!.name);
    return { code: written.output, reflection: written.reflection };
  });
  return { wgsl: { vertex: source, fragment: source, reflection }, glsl: [vertex, fragment], hasGeometry, intoTexture };
}

function trial(webgl: Webgl, set: string, name: string, load: (isSteady: boolean) => Pair): Trial {
  return {
    set,
    name,
    async compare(isSteady, nudges) {
      // Seeded uniforms may make a shader discard every pixel, which shows nothing.
      for (let seed = 0; ; seed++) {
        const comparison = await comparer(webgl, load(isSteady), nudges, seed);
        if (comparison.drawn || comparison.wrong || seed === LAST_SEED) return comparison;
      }
    },
  };
}

function isRefused(job: () => unknown): boolean {
  try {
    job();
    return false;
  } catch (error) {
    if (error instanceof NirError && error.kind === "unsupported") return true;
    throw error;
  }
}

/** The inputs of the expected outputs, which must all be written, and the project's fragment shaders that both APIs can run. */
export function ownTrials(webgl: Webgl): Trial[] {
  const read = (folder: string, pattern: RegExp): [name: string, source: string][] =>
    readdirSync(folder, { recursive: true, encoding: "utf8" })
      .filter((name) => pattern.test(name))
      .sort()
      .map((name) => [name, readFileSync(join(folder, name), "utf8")]);
  const native = read(FIXTURES, /\.wgsl$/).flatMap(([name, source]) =>
    Object.entries(WGSL_ROUTES).map(([label, route], i) =>
      trial(webgl, "own", `own/${name}, by ${label}`, () => fromWgsl(source, route, i > 0)),
    ),
  );
  const project = read(join(ROOT, "tools/shaders/fixtures"), /\.frag$/).filter(
    ([, source]) => !isRefused(() => fromGlsl(source, true)),
  );
  const foreign = [...read(FIXTURES, /\.frag$/), ...project].map(([name, source]) =>
    trial(webgl, "own", `own/${name}`, () => fromGlsl(source, true)),
  );
  return [...native, ...foreign];
}

/** Every other one is optimised. */
export function transitionTrials(webgl: Webgl): Trial[] {
  return transitions().map(({ name, glsl, uniforms }, i) =>
    trial(webgl, "transitions", name, (isSteady) => ({
      ...fromGlsl(isSteady ? withPrelude(glsl, STEADY) : glsl, i % 2 === 0),
      buffers: PROGRESS.map(uniforms),
    })),
  );
}

/** A program that has a type of another size than 32 bits, or that WGSL refuses, gives way to another. */
function generated(seed: number): Pair {
  const [shader] = generatedShaders(seed, ["fragment"], true, LEFT_OUT);
  fitBitFields(shader);
  runPasses(shader, { optimize: seed % 2 === 0 });
  const isUnfit =
    instrs(shader).some(({ bitSize }) => bitSize !== 1 && bitSize !== 32) || isRefused(() => writeWgsl(shader));
  return isUnfit ? generated(seed + SPARE_SEEDS) : withVertex(shader);
}

export function generatedTrials(webgl: Webgl, first: number, count: number): Trial[] {
  return Array.from({ length: count }, (_, i) => first + i).map((seed) => ({
    ...trial(webgl, "generated", `generated/${seed}`, () => generated(seed)),
    mayBeUndecided: true,
  }));
}

/** The same drawing, with the names that the reflection gives where the source's could not stay. */
function renamed(drawing: Drawing, stages: readonly GlslReflection[]): Drawing {
  const textures = { ...drawing.textures };
  for (const { name, texture } of stages.flatMap((stage) => stage.textures)) {
    const { originalName, element } = texture;
    textures[name] ??= textures[element === undefined ? originalName : originalName.replace(/\[\]|$/, `[${element}]`)];
  }
  const uniforms = { ...drawing.uniforms };
  for (const { name, originalName } of stages.flatMap((stage) => stage.uniforms))
    if (uniforms[originalName]) uniforms[name] = uniforms[originalName];
  return { ...drawing, textures, uniforms };
}

/** A WebGL program goes out as GLSL ES again: its stages apart and as they are, or else linked, optimised and minified. */
export function roundTrip(webgl: Webgl, { set, name, load }: NamedScene, isLinked: boolean): Trial {
  const compare: Trial["compare"] = async (isSteady, nudges) => {
    const { program: given, drawings, shift } = await load();
    const program = isSteady ? { ...given, fragment: withPrelude(given.fragment, STEADY) } : given;
    const linked = isLinked && link(program.vertex, program.fragment, { to: "glsl", optimize: true, minify: true });
    const stages = linked
      ? [linked.producer, linked.consumer]
      : (["vertex", "fragment"] as const).map((stage) => compile(program[stage], { from: "glsl", stage, to: "glsl" }));
    const written = { vertex: stages[0].output, fragment: stages[1].output };
    const reflections = stages.map(({ reflection }) => reflection);
    return sumComparisons(drawings, async (drawing) =>
      compareWithWebgl(
        webgl,
        program,
        drawing,
        await webgl.draw(written, renamed(drawing, reflections)),
        shift,
        nudges,
      ),
    );
  };
  return { set: `${set}, from GLSL ES`, name: `round trip/${name}${isLinked ? ", linked" : ""}`, compare };
}
