// A texture, a sampler or a buffer that is chosen at run time is the cast of a phi of derefs. No target has that, so each
// use moves into branches, one for each resource that it may be.
import {
  addPhiSrc,
  atStart,
  Builder,
  before,
  beforeJump,
  cloneInstr,
  constIndex,
  type Def,
  type DerefInstr,
  derefPath,
  dimComponents,
  divergence,
  Flag,
  type Instr,
  identitySwizzle,
  instrsOfKind,
  isResourceMode,
  NirError,
  type PhiInstr,
  removeInstr,
  replaceInstr,
  type ShaderFunction,
  setIndices,
  type TexInstr,
  texSrc,
  uses,
} from "@nir/core";
import { rebuild } from "../textures/rebuild.js";

/** One resource that a cast may be. */
interface Option {
  readonly steps: readonly DerefInstr[];
  /** For each step with an index that is not constant, a value that is that index if this option is taken, and else 0. */
  readonly indices: readonly (Def | undefined)[];
}

interface Choice {
  readonly options: readonly Option[];
  /** The number of the option that is taken. */
  readonly selector: Def | undefined;
  readonly isDivergent: boolean;
}

function throughCasts(def: Def): Def {
  let source = def;
  while (source.op === "deref_cast" && source.srcs[0].def.op !== "load_param") source = source.srcs[0].def;
  return source;
}

/** The phis that a value comes through, and the derefs that it comes from. */
function sourcesOf(start: Def): [phis: PhiInstr[], leaves: DerefInstr[]] {
  const all = new Set([start]);
  for (const def of all) if (def.kind === "phi") for (const src of def.srcs) all.add(throughCasts(src.def));
  return [[...all].filter((def) => def.kind === "phi"), [...all].filter((def) => def.kind === "deref")];
}

/** Phis that follow the same paths as some phis of derefs, with a number for each deref. Gives that of the first. */
function mirror(b: Builder, phis: readonly PhiInstr[], number: (leaf: Def) => Def | number): Def {
  const copies = new Map<Def, PhiInstr>(phis.map((phi) => [phi, b.phi(1, 32, phi.block)]));
  for (const phi of phis) {
    for (const { pred, def } of phi.srcs) {
      const source = throughCasts(def);
      const value = copies.get(source) ?? number(source);
      b.cursor = beforeJump(pred);
      addPhiSrc(copies.get(phi)!, pred, typeof value === "number" ? b.constant([value], 32) : value);
    }
  }
  return copies.get(phis[0])!;
}

function choiceOf(b: Builder, cast: DerefInstr, isDivergent: boolean): Choice {
  const [phis, leaves] = sourcesOf(throughCasts(cast));
  const options = leaves.map((leaf): Option => {
    const steps = derefPath(leaf);
    if (steps[0].op !== "deref_var")
      throw new NirError("unsupported", "a resource is chosen from a parameter; inline the function first", {
        origin: cast.origin,
      });
    const indices = steps.map(({ op, srcs }) => {
      if (op !== "deref_array" || constIndex(srcs[1].def) !== undefined) return undefined;
      return phis.length ? mirror(b, phis, (source) => (source === leaf ? srcs[1].def : 0)) : srcs[1].def;
    });
    return { steps, indices };
  });
  const numberOf = (source: Def): number => Math.max(leaves.indexOf(source as DerefInstr), 0);
  return { options, selector: leaves.length > 1 ? mirror(b, phis, numberOf) : undefined, isDivergent };
}

/** The deref that `chain`, which starts at a choice, is if one option is taken. */
function follow(b: Builder, { steps, indices }: Option, chain: readonly DerefInstr[]): DerefInstr {
  let deref: DerefInstr = b.derefVar((steps[0] as DerefInstr & { op: "deref_var" }).variable);
  [...steps.slice(1), ...chain.slice(1)].forEach((step, i) => {
    b.flags = ((i < steps.length - 1 ? step.flags : 0) & Flag.nonUniform) | deref.flags;
    if (step.op === "deref_struct") deref = b.derefStruct(deref, step.member);
    else
      deref = b.derefArray(
        deref,
        indices[i + 1] ?? (i < steps.length - 1 ? constIndex(step.srcs[1].def)! : step.srcs[1].def),
      );
  });
  b.flags = 0;
  return deref;
}

/** The same sample with gradients that are taken here, if there is one that every target has. */
function withGradients(b: Builder, tex: TexInstr): TexInstr | undefined {
  if (tex.op !== "tex" || texSrc(tex, "comparator") || texSrc(tex, "projector")) return undefined;
  const position = b.swizzle(texSrc(tex, "coord")!.def, identitySwizzle(dimComponents(tex.params.dim)));
  const gradients = { ddx: b.ddx(position), ddy: b.ddy(position) };
  b.flags = tex.flags;
  const explicit = rebuild(b, tex, "txd", gradients);
  b.flags = 0;
  replaceInstr(tex, explicit);
  return explicit;
}

/** Replaces an instruction with a copy for each option of the choice that `chain` starts at, and gives the copies. */
function split(
  b: Builder,
  given: Instr,
  chain: readonly DerefInstr[],
  { options, selector, isDivergent }: Choice,
): Instr[] {
  b.cursor = before(given);
  // Where the lanes of a quad may part, derivatives must be taken before they do.
  const needsQuad =
    isDivergent && !!selector && given.kind === "tex" && (given.info.implicitDerivatives || given.params.implicitLod);
  const user = (needsQuad && withGradients(b, given as TexInstr)) || given;
  const copies: Instr[] = [];
  const copy = (option: Option): Def => {
    const deref = follow(b, option, chain);
    const srcs = user.srcs.map(({ def }) => (def === chain.at(-1) ? deref : def));
    const made = cloneInstr(user, b.cursor, srcs);
    if (made.kind === "intrinsic" && made.indices.format && deref.type.kind === "image")
      setIndices(made, { format: deref.type.format });
    copies.push(made);
    return made as Def;
  };
  const search = (from: number, to: number): Def => {
    if (to - from === 1) return copy(options[from]);
    const middle = (from + to) >> 1;
    const isLower = b.ult(selector!, middle);
    // With no gradients to take, all lanes read every texture.
    if (needsQuad && user === given) return b.bcsel(isLower, search(from, middle), search(middle, to));
    return b.if(
      isLower,
      () => search(from, middle),
      () => search(middle, to),
    );
  };
  const result = search(0, options.length);
  if (user.numComponents) replaceInstr(user as Def, result);
  else removeInstr(user);
  return copies;
}

function isChoice(deref: DerefInstr, hasVariablePointers: boolean): boolean {
  if (deref.op !== "deref_cast" || !isResourceMode(deref.mode) || (hasVariablePointers && deref.mode === "ssbo"))
    return false;
  const source = throughCasts(deref);
  return source.kind === "phi"
    ? sourcesOf(source)[1].length > 0
    : source.kind === "deref" && source.op !== "deref_cast";
}

export function resolveChoices(fn: ShaderFunction): boolean {
  const hasVariablePointers = !!fn.shader.info.spirv.capabilities?.some((name) => name.startsWith("VariablePointers"));
  const casts = instrsOfKind(fn, "deref").filter((deref) => isChoice(deref, hasVariablePointers));
  if (!casts.length) return false;
  const lanes = divergence(fn);
  const diverging = casts.map((cast) => uses(cast).some((use) => lanes.isSrcDivergent(use)));
  const b = new Builder(atStart(fn.body.first));
  const choices = new Map(casts.map((cast, i) => [cast, choiceOf(b, cast, diverging[i])]));
  const old = new Set<Def>(casts.flatMap((cast) => [cast, ...sourcesOf(throughCasts(cast))[0]]));
  const users = new Set<Instr>();
  for (const def of old) {
    for (const { user } of uses(def)) {
      if (user.kind === "deref" || user.kind === "phi") old.add(user);
      else if (user.kind !== "if") users.add(user);
    }
  }
  // A copy is looked at again, since its sampler may be a choice as well as its texture.
  for (const user of users) {
    const chains = user.srcs.flatMap(({ def }) => (def.kind === "deref" ? [derefPath(def)] : []));
    const chain = chains.find(([root]) => choices.has(root));
    if (chain) for (const copy of split(b, user, chain, choices.get(chain[0])!)) users.add(copy);
  }
  for (const def of old) removeInstr(def);
  return true;
}
