// Shapes in which a writer moves code: it delays stores, folds loads into their uses, hoists shuffles and orders copies.
import { arrayType, type DerefInstr } from "@nir/core";
import { countedLoop, guarded } from "./control-flow.js";
import { times } from "./dice.js";
import type { Emitter, ValueType } from "./emitter.js";
import { anyType, condition, expression, fit } from "./expressions.js";
import { load } from "./inputs.js";
import { element, fill, loadFrom, newLocal, storeTo } from "./memory.js";
import { LANES, UINT } from "./resources.js";
import { observe, produce } from "./results.js";

/** Memory that the lane has to itself, and that holds values. */
function ownMemory(e: Emitter): () => DerefInstr {
  if (e.stage !== "compute" || e.dice.percent(50)) return e.dice.pick(e.places);
  const lane = e.laneIndex();
  if (e.dice.percent(50)) return () => e.path(e.resources.work, 1, lane);
  const rows = e.resources.declare("rows", "shared", arrayType(arrayType(UINT, 2), LANES));
  fill(e, e.path(rows, lane));
  return () => e.path(rows, lane);
}

/** A run of stores to the parts of one object, which may fill it, among accesses that may or may not overlap them. */
export function storeRun(e: Emitter): void {
  const { b, dice } = e;
  const root = ownMemory(e);
  times(dice.between(3, 6), () =>
    dice.oneOf(
      () => fill(e, root()),
      () => storeTo(e, element(e, root(), 100)),
      () => storeTo(e, element(e, root(), 100)),
      () => storeTo(e, element(e, root(), 0)),
      () => loadFrom(e, element(e, root())),
      () => {
        const source = root();
        const duplicate = newLocal(e, source.type);
        b.copyDeref(duplicate, source);
        loadFrom(e, element(e, duplicate));
      },
    ),
  );
  loadFrom(e, element(e, root()));
}

/** A load whose one use comes after a store that may overwrite its memory, or is such a store. */
export function staleLoad(e: Emitter): void {
  const { b, dice } = e;
  const root = ownMemory(e);
  const deref = element(e, root());
  const value = load(e, deref);
  const { type } = value;
  const def = dice.percent(50) ? value.def : fit(e, value, type);
  const overwrite = (): void => storeTo(e, dice.percent(60) ? deref : element(e, root()));
  dice.oneOf(
    overwrite,
    () => guarded(e, condition(e), overwrite),
    () => {},
  );
  if (dice.percent(60)) observe(e, def, type);
  else {
    const reversed = times(type.components, (i) => type.components - 1 - i);
    b.storeDeref(deref, b.swizzle(def, reversed), { writeMask: dice.between(1, (1 << type.components) - 1) });
    loadFrom(e, deref);
  }
}

/** The same vector of parts of other values, built in a branch and again after it. */
export function regather(e: Emitter): void {
  const { b, dice } = e;
  const type = anyType(e, undefined, dice.between(2, 4));
  const sources = times(dice.between(1, 3), () => expression(e, type, 1));
  const parts = times(type.components, () => ({ def: dice.pick(sources), component: dice.below(type.components) }));
  guarded(e, condition(e), () => observe(e, b.vec(parts), type));
  produce(e, b.vec(parts), type);
}

/** Registers take each other's values, so that the copies for their phis form chains and cycles. */
export function rotate(e: Emitter): void {
  const { dice, registers } = e;
  const exchange = (): void => {
    const { type, form } = dice.pick(registers);
    const isAlike = (other: ValueType, i: number): boolean => other === type && registers[i].form === form;
    const alike = registers.flatMap((register, i) => (isAlike(register.type, i) ? [i] : []));
    const old = [...e.held];
    for (const [at, i] of alike.entries()) e.held[i] = old[alike[(at + 1) % alike.length]];
    if (!form && dice.percent(40)) e.held[alike[0]] = expression(e, type, 1);
  };
  if (dice.percent(50)) exchange();
  else countedLoop(e, exchange, () => {});
}

/** Reads workgroup memory that has only its initialiser. */
export function zeroed(e: Emitter): void {
  const type = anyType(e, undefined, e.dice.pick([1, 1, 3]));
  if (type.bitSize !== 32 && type.base !== "bool") return;
  const initializer = { kind: "literal", type, values: times(type.components, () => 0) } as const;
  const variable = e.resources.declare(`zero_${type.base}${type.components}`, "shared", type, { initializer });
  loadFrom(e, e.path(variable));
}
