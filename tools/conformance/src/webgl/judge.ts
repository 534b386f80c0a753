// Dawn must draw from our WGSL and reflection what WebGL2 draws from the source.
import { glslToWgsl, link } from "@nir/compiler";
import { groupBy, percent, printTable } from "../report/table.js";
import type { Webgl } from "./browser.js";
import { type Comparison, compareWithWebgl, withPrelude } from "./compare.js";
import { drawOnDawn, type Translated } from "./dawn.js";
import { flipRows, type Program } from "./drawing.js";
import type { NamedScene, Scene } from "./sets.js";

/** A scene with more of its pixels excused than this has shown too little. */
const MOST_EXCUSED = 0.1;

/**
 * Noise is made by magnifying the errors of `sin` and of rounding, on which no two drivers agree. With a stepped triangle wave
 * and a coarse fraction, whose arithmetic is exact, both make the same noise.
 */
const STEADY = [
  "#define sin(x) (abs(mod(floor((x) * 8.0 + 48.37), 64.0) - 32.0) / 16.0 - 1.0)",
  "#define cos(x) (abs(mod(floor((x) * 8.0 + 0.37), 64.0) - 32.0) / 16.0 - 1.0)",
  "#define fract(x) fract(floor((x) * 16.0 + 0.37) / 16.0)",
];

/** Enough to tell noise from a fault, and to move every edge both ways. */
const FIRST_NUDGES = 4;

type Route = (program: Program) => Translated;

const lean: Route = (program) => {
  const { output, reflection } = glslToWgsl(program);
  return { vertex: output, fragment: output, reflection };
};

function linked(options: { optimize: true | "size"; renderTarget?: "texture" }): Route {
  return ({ vertex, fragment }) => {
    const { producer, consumer, reflection } = link(vertex, fragment, { ...options, to: "wgsl" });
    return {
      vertex: producer.output,
      fragment: consumer.output,
      reflection,
      frontFace: options.renderTarget ? "cw" : "ccw",
    };
  };
}

/** Every scene takes the first, and the project's own take them all. */
const ROUTES: Readonly<Record<string, Route>> = {
  glslToWgsl: lean,
  "link -O": linked({ optimize: true }),
  "link -Os, into a texture": linked({ optimize: "size", renderTarget: "texture" }),
};

async function compare(
  webgl: Webgl,
  { program, drawings, shift }: Scene,
  route: Route,
  nudges?: number,
): Promise<Comparison> {
  const translated = route(program);
  const total = { drawn: 0, excused: 0, wrong: 0, detail: undefined as string | undefined };
  for (const drawing of drawings) {
    const drawn = await drawOnDawn(translated, drawing);
    // A texture has WebGL's rows, of which the first is the bottom of the picture.
    const picture = translated.frontFace === "cw" ? drawn.map((plane) => flipRows(plane, drawing.size[0])) : drawn;
    const comparison = await compareWithWebgl(webgl, program, drawing, picture, shift, nudges);
    for (const count of ["drawn", "excused", "wrong"] as const) total[count] += comparison[count];
    total.detail ??= comparison.detail;
  }
  return total;
}

interface Verdict extends Comparison {
  readonly set: string;
  readonly isSteadied: boolean;
  readonly fault: string | undefined;
}

async function judgeScene(webgl: Webgl, { set, load }: NamedScene, route: Route): Promise<Verdict> {
  const scene = await load();
  const isVague = ({ excused, drawn }: Comparison): boolean => excused > MOST_EXCUSED * drawn;
  const first = await compare(webgl, scene, route, FIRST_NUDGES);
  const isSteadied = isVague(first) || (first.wrong > 0 && first.excused > first.wrong && set === "transitions");
  const program = { ...scene.program, fragment: withPrelude(scene.program.fragment, STEADY) };
  const last = isSteadied
    ? await compare(webgl, { ...scene, program }, route)
    : first.wrong
      ? await compare(webgl, scene, route)
      : first;
  const vague = isVague(last) ? `${last.excused} of ${last.drawn} pixels are ill-conditioned` : undefined;
  const fault = last.wrong ? `${last.wrong} pixels differ: ${last.detail}` : last.drawn ? vague : "nothing is drawn";
  return { ...last, set, isSteadied, fault };
}

/** Prints each fault and the counts, and gives the number of faults. */
export async function judgeScenes(webgl: Webgl, scenes: readonly NamedScene[]): Promise<number> {
  const verdicts: Verdict[] = [];
  for (const scene of scenes) {
    for (const [name, route] of Object.entries(ROUTES).slice(0, scene.set === "own" ? undefined : 1)) {
      const verdict = await judgeScene(webgl, scene, route).catch(
        (error: Error): Verdict => ({
          set: scene.set,
          drawn: 0,
          excused: 0,
          wrong: 0,
          isSteadied: false,
          fault: error.message,
        }),
      );
      if (verdict.fault)
        console.log(
          `FAIL ${scene.name}, by ${name}${verdict.isSteadied ? ", with steady noise" : ""}: ${verdict.fault}`,
        );
      verdicts.push(verdict);
    }
  }
  const rows = [...groupBy(verdicts, ({ set }) => set)].map(([set, group]) => {
    const sum = (count: (verdict: Verdict) => number): number => group.reduce((total, it) => total + count(it), 0);
    const [drawn, excused] = [sum((it) => it.drawn), sum((it) => it.excused)];
    return [
      set,
      group.length,
      sum((it) => Number(!!it.fault)),
      sum((it) => Number(it.isSteadied)),
      drawn,
      excused,
      percent(excused, drawn),
    ];
  });
  const header = ["Set", "Programs", "Failed", "Judged with steady noise", "Pixels", "Ill-conditioned", "Share"];
  printTable("WebGL2 from GLSL, against Dawn from our WGSL", header, rows);
  return verdicts.filter(({ fault }) => fault).length;
}
