import {
  after,
  Builder,
  before,
  type ConstValue,
  componentsRead,
  constValue,
  createVariable,
  forcesSampleShading,
  genericIndex,
  type IntrinsicInstr,
  identitySwizzle,
  isNumericType,
  type PassContract,
  removeWithSources,
  replaceInstr,
  type Shader,
  scalarType,
  setSrc,
  typesEqual,
  uses,
  type Variable,
} from "@nir/core";
import { removeUnread } from "../variables/dead.js";
import { findUsage, type Usage } from "../variables/usage.js";
import { isCaptured } from "./fixed-function.js";
import { checkLink, footprint, linkContract, usedInputs } from "./interface.js";

export const REMOVE_UNUSED_VARYINGS: PassContract = /* @__PURE__ */ linkContract("remove-unused-varyings");
export const OPT_VARYINGS: PassContract = /* @__PURE__ */ linkContract("opt-varyings");

/** The sample's id makes a shader run for each sample as a `sample` input does, and needs no varying. */
function declareSampleId({ variables }: Shader): void {
  const location = "SYSTEM_VALUE_SAMPLE_ID";
  variables.push(createVariable("system", scalarType("int", 32), "gl_SampleID", { location, interpolation: "flat" }));
}

/**
 * Removes the inputs that the consumer never uses, and the outputs, with their stores, that then feed nothing.
 * Built-ins, transform feedback and outputs that the producer reads back stay. `optDce` removes the code behind them.
 * A fragment shader that loses its last `sample` input declares the sample id instead.
 */
export function removeUnusedVaryings(producer: Shader, consumer: Shader): boolean {
  checkLink(REMOVE_UNUSED_VARYINGS, producer, consumer);
  const used = new Set(usedInputs(consumer));
  const isIdle = (input: Variable): boolean =>
    input.mode === "shader_in" && !used.has(input) && footprint(input, consumer.stage).size > 0;
  const kept = consumer.variables.filter((variable) => !isIdle(variable));
  const dropped = kept.length < consumer.variables.length;
  const wasPerSample = consumer.stage === "fragment" && consumer.variables.some(forcesSampleShading);
  consumer.variables = kept;
  if (wasPerSample && !kept.some(forcesSampleShading)) declareSampleId(consumer);
  const read = new Set([...used].flatMap((input) => [...footprint(input, consumer.stage).keys()]));
  const feedsNothing = (output: Variable): boolean => {
    const keys =
      output.mode === "shader_out" && !isCaptured(output) ? [...footprint(output, producer.stage).keys()] : [];
    return keys.length > 0 && !keys.some((key) => read.has(key));
  };
  const dead = new Set(producer.variables.filter(feedsNothing));
  let changed = dropped;
  // An output may only have been read back to compute another that goes.
  while (removeUnread(producer, (variable) => dead.has(variable))) changed = true;
  return changed;
}

/** A scalar or vector varying: the whole stores to it, and the input that it feeds. */
interface Varying {
  readonly stores: readonly IntrinsicInstr[];
  readonly output: Variable;
  readonly input: Variable;
  readonly usage: Usage;
}

function isSimple({ type, location, initializer }: Variable): boolean {
  return isNumericType(type) && type.kind !== "matrix" && genericIndex(location) !== undefined && !initializer;
}

function findVaryings(producer: Shader, consumer: Shader): Varying[] {
  const inputs = [...findUsage(consumer, (it) => it.mode === "shader_in" && isSimple(it))];
  return [...findUsage(producer, (it) => it.mode === "shader_out" && isSimple(it))].flatMap(
    ([output, { writes, escapes }]) => {
      const feeds = ([{ location, component, type }]: [Variable, Usage]): boolean =>
        location === output.location && component === output.component && typesEqual(type, output.type);
      const isWhole = (store: IntrinsicInstr): boolean =>
        store.op === "store_deref" &&
        store.srcs[0].def.op === "deref_var" &&
        store.indices.writeMask === (1 << store.srcs[1].def.numComponents) - 1;
      const [input, usage] = inputs.find(feeds) ?? [];
      const stores = writes.map((write) => write.instr);
      return input && usage && !escapes && stores.length && stores.every(isWhole)
        ? [{ stores, output, input, usage }]
        : [];
    },
  );
}

/** For each component, the constant that every store gives it. A path with no store leaves it undefined. */
function constantComponents({ stores }: Varying): (ConstValue | undefined)[] {
  return identitySwizzle(stores[0].srcs[1].def.numComponents).map((i) => {
    const [first, ...rest] = stores.map((store) => constValue(store.srcs[1].def, i));
    return rest.every((value) => value === first) ? first : undefined;
  });
}

function pushConstants(varying: Varying): boolean {
  // Reading a `sample` input is the surest way of asking a driver for one invocation for each sample.
  if (varying.input.sample) return false;
  const values = constantComponents(varying);
  const mask = values.reduce<number>((bits, value, i) => bits | (value === undefined ? 0 : 1 << i), 0);
  let changed = false;
  for (const { user } of varying.usage.derefs.flatMap((deref) => (deref.op === "deref_var" ? uses(deref) : []))) {
    if (user.kind !== "intrinsic" || !user.numComponents || !user.info.canEliminate || !(componentsRead(user) & mask))
      continue;
    const b = new Builder(after(user));
    const old = uses(user);
    const known = b.vec(
      values.map((value, component) =>
        value === undefined ? { def: user, component } : b.constant([value], user.bitSize),
      ),
    );
    for (const use of old) setSrc(use, known);
    if (!uses(user).length) removeWithSources(user);
    changed = true;
  }
  return changed;
}

function readsAlike(a: Variable, b: Variable): boolean {
  const qualifiers = ["interpolation", "centroid", "sample", "perPrimitive", "precision", "invariant"] as const;
  return typesEqual(a.type, b.type) && qualifiers.every((name) => a[name] === b[name]);
}

/** Reads the first of the varyings that one block stores one value to. */
function mergeDuplicates(varyings: readonly Varying[]): boolean {
  const single = varyings.filter(({ stores }) => stores.length === 1);
  let changed = false;
  for (const { stores, output, input, usage } of single) {
    const [{ srcs, block }] = stores;
    const first = single.find(
      (it) =>
        it.stores[0].srcs[1].def === srcs[1].def &&
        it.stores[0].block === block &&
        it.output.precision === output.precision &&
        readsAlike(it.input, input),
    )!;
    for (const deref of first.input === input ? [] : usage.derefs) {
      if (deref.op !== "deref_var" || deref.removed) continue;
      replaceInstr(deref, new Builder(before(deref)).derefVar(first.input));
      changed = true;
    }
  }
  return changed;
}

/**
 * Gives the consumer the components of varyings that are constant, and makes it read only one of those that are equal.
 * `removeUnusedVaryings` then removes what is left unread.
 */
export function optVaryings(producer: Shader, consumer: Shader): boolean {
  checkLink(OPT_VARYINGS, producer, consumer);
  const varyings = findVaryings(producer, consumer);
  const pushed = varyings.filter(pushConstants).length > 0;
  // A geometry shader may emit a vertex between two stores.
  return (producer.stage !== "geometry" && mergeDuplicates(varyings)) || pushed;
}
