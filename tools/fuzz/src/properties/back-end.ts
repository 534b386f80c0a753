// Uniform registers are shared here as hardware shares them, which `convertFromSsa` promises and no other pass has to keep.
import { backendPasses, convertFromSsa } from "@nir/backend";
import { findPass } from "@nir/compiler";
import {
  clone,
  divergence,
  dominance,
  instrs,
  type PassDescriptor,
  PassRunner,
  type Shader,
  shaderStates,
} from "@nir/core";
import { optPasses } from "@nir/opt";
import { times } from "../generate/dice.js";
import { expectPlainLiveness } from "./liveness.js";
import { invocation } from "./passes.js";
import { type Case, expectSame, type Property } from "./property.js";
import { REWRITES } from "./rewrites.js";

/** Throws if a back end would have to move a divergent value into a uniform register, or read one after lanes have parted. */
function expectKeptApart(shader: Shader): void {
  for (const instr of instrs(shader)) {
    if (!dominance(instr.block.fn).isReachable(instr.block)) continue;
    const known = divergence(instr.block.fn);
    const register = instr.op === "store_reg" ? instr.srcs[1].def : undefined;
    if (register?.op === "decl_reg" && !register.indices.divergent && known.isSrcDivergent(instr.srcs[0]))
      throw new Error("a divergent value is stored to a uniform register");
    if (instr.srcs.some((src) => known.isSrcDivergent(src) !== known.isDivergent(src.def)))
      throw new Error(`${instr.op} reads a uniform value after lanes have left its loop apart`);
  }
}

function runEach(passes: readonly PassDescriptor[], given: Case): void {
  for (const pass of passes) {
    const [apply, options] = invocation(pass, given);
    if (apply(given.shaders, new PassRunner({ validate: true }))) given.tally.count(pass.name);
    if (apply(given.shaders, new PassRunner()))
      throw new Error(`with ${JSON.stringify(options)} ${pass.name} found more to do`);
    if (pass.name === "convert-from-ssa" && options.considerDivergence) given.shaders.forEach(expectKeptApart);
  }
}

const backEnd: Property = {
  name: "back-end",
  summary: "The passes of @nir/backend in a row, out of SSA and back",
  kinds: ["compute", "compute", "fragment"],
  favours: ["inlined", "ssa", "io-lowered"],
  holds(given: Case): void {
    const { shaders, dice } = given;
    const before = shaders.map((shader) => clone(shader));
    const out = backendPasses.findIndex((pass) => pass.name === "convert-from-ssa") + 1;
    runEach(backendPasses.slice(0, out), given);
    const options = { exact: true, trials: 1, reverse: dice.percent(50) };
    expectSame(given, before, shaders, { ...options, sharedRegisters: true });
    runEach(backendPasses.slice(out), given);
    expectSame(given, before, shaders, options);
  },
};

const onRegisters: Property = {
  name: "on-registers",
  summary: "The optimisations and the five passes keep the meaning of a shader that has left SSA",
  kinds: ["compute", "fragment"],
  favours: ["inlined", "ssa", "io-lowered"],
  holds(given: Case): void {
    const { shaders, dice } = given;
    const [shader] = shaders;
    const before = [clone(shader)];
    convertFromSsa(shader, { phiWebsOnly: dice.percent(70) });
    const pool = [...optPasses, ...backendPasses, ...Object.keys(REWRITES).map((name) => findPass(name)!)];
    const runner = new PassRunner({ validate: true });
    for (const pass of times(8, () => dice.pick(pool))) {
      // The options of the texture lowering may ask for other hardware, which its own property covers.
      const options =
        pass.name === "amd-lower-tex" ? { gfxLevel: 10, fixDerivsInDivergentCf: true, maxWqmVgprs: 64 } : {};
      if (pass.run && (pass.requires ?? []).every((state) => shaderStates[state].holds(shader)))
        runner.run(pass, shader, options);
    }
    expectSame(given, before, shaders);
  },
};

const plainLiveness: Property = {
  name: "liveness",
  summary: "Liveness and register pressure agree with the textbook's data flow, in and out of SSA",
  favours: ["ssa"],
  holds({ shaders: [shader], dice, tally }: Case): void {
    if (dice.percent(50)) convertFromSsa(shader, { phiWebsOnly: dice.percent(70) });
    shader.functions.forEach(expectPlainLiveness);
    tally.count("conclusive");
  },
};

export const backEndProperties: readonly Property[] = [backEnd, onRegisters, plainLiveness];
