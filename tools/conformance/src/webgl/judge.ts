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
export const STEADY = [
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

/** Makes a comparison for each of some items, one after another. */
export async function sumComparisons<Item>(
  items: readonly Item[],
  compare: (item: Item) => Promise<Comparison>,
): Promise<Comparison> {
  const total = { drawn: 0, excused: 0, wrong: 0, detail: undefined as string | undefined };
  for (const item of items) {
    const comparison = await compare(item);
    for (const count of ["drawn", "excused", "wrong"] as const) total[count] += comparison[count];
    total.detail ??= comparison.detail;
  }
  return total;
}

/** A program that is drawn in two ways. */
export interface Trial {
  readonly set: string;
  readonly name: string;
  /** It is no fault that it draws nothing, or that much of it is ill-conditioned. */
  readonly mayBeUndecided?: boolean;
  /** With `isSteady`, the source has `STEADY` before it. */
  compare(isSteady: boolean, nudges?: number): Promise<Comparison>;
}

interface Verdict extends Comparison {
  readonly set: string;
  readonly isSteadied?: boolean;
  readonly isUndecided?: boolean;
  readonly fault: string | undefined;
}

async function judgeTrial({ set, compare, mayBeUndecided }: Trial): Promise<Verdict> {
  const isVague = ({ excused, drawn }: Comparison): boolean => excused > MOST_EXCUSED * drawn;
  const first = await compare(false, FIRST_NUDGES);
  const isNoise = isVague(first) || (first.wrong > 0 && first.excused > first.wrong && set.startsWith("transitions"));
  const isSteadied = isNoise && !mayBeUndecided;
  const last = isSteadied || first.wrong ? await compare(isSteadied) : first;
  const vague = isVague(last) ? `${last.excused} of ${last.drawn} pixels are ill-conditioned` : undefined;
  const doubt = last.drawn ? vague : "nothing is drawn";
  const fault = last.wrong ? `${last.wrong} pixels differ: ${last.detail}` : mayBeUndecided ? undefined : doubt;
  return { ...last, set, isSteadied, isUndecided: !fault && !!doubt, fault };
}

/** Prints each fault and the counts, and gives the number of faults. It is one if half of a set is undecided. */
export async function judgeTrials(title: string, trials: readonly Trial[]): Promise<number> {
  const verdicts: Verdict[] = [];
  for (const trial of trials) {
    const verdict = await judgeTrial(trial).catch(
      (error: Error): Verdict => ({ set: trial.set, drawn: 0, excused: 0, wrong: 0, fault: error.message }),
    );
    if (verdict.fault)
      console.log(`FAIL ${trial.name}${verdict.isSteadied ? ", with steady noise" : ""}: ${verdict.fault}`);
    verdicts.push(verdict);
  }
  let faults = 0;
  const rows = [...groupBy(verdicts, ({ set }) => set)].map(([set, group]) => {
    const sum = (field: keyof Verdict): number =>
      group.reduce((total, { [field]: value }) => total + (typeof value === "number" ? value : Number(!!value)), 0);
    const [drawn, excused] = [sum("drawn"), sum("excused")];
    faults += sum("fault") + Number(sum("isUndecided") > group.length / 2);
    return [
      set,
      group.length,
      sum("fault"),
      sum("isUndecided"),
      sum("isSteadied"),
      drawn,
      excused,
      percent(excused, drawn),
    ];
  });
  printTable(
    title,
    ["Set", "Programs", "Failed", "Undecided", "Judged with steady noise", "Pixels", "Ill-conditioned", "Share"],
    rows,
  );
  return faults;
}

function trialOf(webgl: Webgl, { set, name, load }: NamedScene, label: string, route: Route): Trial {
  let scene: Scene | undefined;
  const compare: Trial["compare"] = async (isSteady, nudges) => {
    scene ??= await load();
    const { program: given, drawings, shift } = scene;
    const program = isSteady ? { ...given, fragment: withPrelude(given.fragment, STEADY) } : given;
    const translated = route(program);
    return sumComparisons(drawings, async (drawing) => {
      const drawn = await drawOnDawn(translated, drawing);
      // A texture has WebGL's rows, of which the first is the bottom of the picture.
      const picture = translated.frontFace === "cw" ? drawn.map((plane) => flipRows(plane, drawing.size[0])) : drawn;
      return compareWithWebgl(webgl, program, drawing, picture, shift, nudges);
    });
  };
  return { set, name: `${name}, by ${label}`, compare };
}

/** Prints each fault and the counts, and gives the number of faults. */
export function judgeScenes(webgl: Webgl, scenes: readonly NamedScene[]): Promise<number> {
  const trials = scenes.flatMap((scene) =>
    Object.entries(ROUTES)
      .slice(0, scene.set === "own" ? undefined : 1)
      .map(([label, route]) => trialOf(webgl, scene, label, route)),
  );
  return judgeTrials("WebGL2 from GLSL, against Dawn from our WGSL", trials);
}
