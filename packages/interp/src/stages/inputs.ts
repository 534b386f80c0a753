// Reads and interpolates inputs. A barycentric value here is the displacement from the pixel's centre.
import { type DerefInstr, derefPath, floatToBits, type Qualifiers } from "@nir/core";
import type { Program } from "../machine/program.js";
import { eachLane, type Reg, type Step } from "../machine/wave.js";
import type { Place } from "../memory/access.js";
import { ELEMENTS } from "../memory/resources.js";
import { centroidOffset, FRAGMENT_SYSTEM_SLOTS, sampleOffset, setSystemValue } from "./system-values.js";
import type { Component, Corners } from "./varyings.js";

/** Added to the x of a barycentric value to mark it as without perspective. */
const NO_PERSPECTIVE = 8;

/** Where to interpolate: a displacement that is known in a lane, or none. */
export type Position = "pixel" | "centroid" | "sample" | { readonly sample: Reg } | { readonly offset: readonly Reg[] };

/** Loads an input from one vertex, or at the barycentric value in two registers. */
export function loadInputStep(
  { pointer, offsets, kind }: Place,
  regs: readonly Reg[],
  at: "flat" | readonly Reg[],
): Step {
  return (wave) => {
    const { lanes, count, floats, undef, execution } = wave;
    const { launch, varyings } = execution;
    const isFragment = launch.stage === "fragment";
    const interpolated = at !== "flat" && kind.base === "float";
    for (let c = 0; c < regs.length; c++) {
      let component: Component | undefined;
      let primitive = -1;
      let corners: Corners | undefined;
      let alias: string | undefined;
      for (let i = 0; i < count; i++) {
        const lane = lanes[i];
        const invocation = wave.firstInvocation + lane;
        const handle = wave.need(pointer.handle, lane, "a vertex index");
        const offset = wave.need(pointer.offset, lane, "an index") + offsets[c];
        const resource = execution.program.resources.of(handle)!;
        if (component?.resource !== resource || component.offset !== offset) {
          component = { resource, offset, kind };
          alias = isFragment ? FRAGMENT_SYSTEM_SLOTS.get(resource.name) : undefined;
          primitive = -1;
        }
        const own = launch.primitive(invocation);
        if (alias) setSystemValue(wave, regs[c], lane, alias, offset / 4, kind);
        else if (!interpolated) {
          const vertex = own * (isFragment ? 3 : launch.verticesIn) + (handle % ELEMENTS);
          wave.set(regs[c], lane, varyings.atVertex(component, vertex));
        } else {
          if (own !== primitive) corners = varyings.corners(component, own);
          primitive = own;
          undef[regs[c] + lane] = corners ? undef[at[0] + lane] | undef[at[1] + lane] : 1;
          if (!corners || undef[regs[c] + lane]) continue;
          const linear = floats[at[0] + lane] > NO_PERSPECTIVE / 2;
          const dx = floats[at[0] + lane] - (linear ? NO_PERSPECTIVE : 0);
          const value = varyings.interpolate(corners, invocation, dx, floats[at[1] + lane], linear);
          if (kind.bitSize === 32 && !Number.isNaN(value)) floats[regs[c] + lane] = value;
          else wave.set(regs[c], lane, floatToBits(value, kind.bitSize));
        }
        if (!alias && wave.follower?.lane === lane) wave.follower.loadedInput(regs[c], component);
      }
    }
  };
}

export function barycentric(program: Program, position: Position, interpolation: string | undefined): Reg[] {
  const mark = interpolation === "noperspective" ? NO_PERSPECTIVE : 0;
  if (position === "pixel") return [program.constant(floatToBits(mark, 32)), program.constant(0)];
  return [0, 1].map((axis) => {
    const d = program.allocate();
    const source =
      typeof position === "string"
        ? program.constant(0)
        : "sample" in position
          ? position.sample
          : position.offset[axis];
    program.emit(
      eachLane((wave, lane) => {
        let value: number;
        if (position === "centroid") value = centroidOffset(wave, lane, axis);
        else if (position === "sample") value = sampleOffset(wave, lane, axis);
        else if ("sample" in position) value = sampleOffset(wave, lane, axis, wave.words[source + lane]);
        else value = Math.min(Math.max(wave.floats[source + lane] || 0, -0.5), 0.5);
        wave.floats[d + lane] = value + (axis ? 0 : mark);
        wave.undef[d + lane] = wave.undef[source + lane];
      }),
    );
    return d;
  });
}

/** The qualifiers of an input: its variable's, and over them those of the members on the way. */
function qualifiersOf(deref: DerefInstr): Partial<Qualifiers> {
  const merged: Partial<Qualifiers> = {};
  for (const step of derefPath(deref)) {
    if (step.op === "deref_var") Object.assign(merged, step.variable);
    const parent = step.op === "deref_struct" && (step.srcs[0].def as DerefInstr).type;
    if (parent && parent.kind === "struct") Object.assign(merged, parent.members[step.member].qualifiers);
  }
  return merged;
}

export function loadVariableInput(
  program: Program,
  place: Place,
  regs: readonly Reg[],
  deref: DerefInstr,
  at?: Position,
): void {
  const { interpolation, centroid, sample, perPrimitive } = qualifiersOf(deref);
  const flat =
    program.shader.stage !== "fragment" || interpolation === "flat" || interpolation === "explicit" || perPrimitive;
  const position = at ?? (sample ? "sample" : centroid ? "centroid" : "pixel");
  program.emit(loadInputStep(place, regs, flat ? "flat" : barycentric(program, position, interpolation)));
}
