// Statements on variables, buffers and workgroup memory. No two lanes race.
import {
  Access,
  arrayLength,
  arrayType,
  createVariable,
  type Def,
  type DerefInstr,
  imageType,
  matrixType,
  Semantics,
  structType,
  type Type,
  vectorType,
} from "@nir/core";
import { guarded } from "./control-flow.js";
import { times } from "./dice.js";
import type { Emitter, ValueType } from "./emitter.js";
import { condition, expression, index } from "./expressions.js";
import { load } from "./inputs.js";
import { BOOL, FLOAT, LANES, UINT, VEC4 } from "./resources.js";
import { observe, produce } from "./results.js";

export const TRIPLE = arrayType(UINT, 3);
const PAIR = structType("Pair", [
  { name: "id", type: UINT },
  { name: "at", type: vectorType("float", 32, 2) },
]);
const NEST = structType("Nest", [
  { name: "ids", type: TRIPLE },
  { name: "pair", type: PAIR },
  { name: "on", type: BOOL },
]);
const LOCAL_TYPES: readonly Type[] = [
  UINT,
  FLOAT,
  BOOL,
  VEC4,
  vectorType("uint", 32, 3),
  TRIPLE,
  TRIPLE,
  PAIR,
  NEST,
  arrayType(PAIR, 2),
  arrayType(TRIPLE, 2),
  matrixType(2, 2),
];

function isValueType(type: Type): type is ValueType {
  return type.kind === "scalar" || type.kind === "vector";
}

function childCount(type: Type): number {
  if (type.kind === "struct") return type.members.length;
  if (type.kind === "array") return arrayLength(type);
  return type.kind === "matrix" || type.kind === "vector" ? type.length : 0;
}

function child(e: Emitter, parent: DerefInstr, constantShare?: number): DerefInstr {
  const count = childCount(parent.type);
  return parent.type.kind === "struct"
    ? e.b.derefStruct(parent, e.dice.below(count))
    : e.b.derefArray(parent, index(e, count, constantShare));
}

/** Goes down to a scalar, a vector or a component of one. */
export function element(e: Emitter, root: DerefInstr, constantShare?: number): DerefInstr {
  let deref = root;
  while (!isValueType(deref.type)) deref = child(e, deref, constantShare);
  return deref.type.kind === "vector" && e.dice.percent(25) ? child(e, deref, 70) : deref;
}

/** Stores to every scalar and vector under a deref. */
export function fill(e: Emitter, deref: DerefInstr, depth = 0): void {
  const { b } = e;
  const { type } = deref;
  if (isValueType(type)) b.storeDeref(deref, expression(e, type, depth));
  else
    times(childCount(type), (i) =>
      fill(e, type.kind === "struct" ? b.derefStruct(deref, i) : b.derefArray(deref, i), depth),
    );
}

export function newLocal(e: Emitter, type: Type): DerefInstr {
  const variable = createVariable("function_temp", type, `local${e.fn.locals.length}`);
  e.fn.locals.push(variable);
  return e.b.derefVar(variable);
}

/** The private variable of a type, which all functions share. */
export function privateVariable(e: Emitter, type: Type): DerefInstr {
  return e.b.derefVar(
    e.resources.declare(`global_${type.kind}`, "shader_temp", type, { initializer: { kind: "zero" } }),
  );
}

/** Gives a function its variables. */
export function declarePlaces(e: Emitter): void {
  const { b, dice, places } = e;
  times(dice.between(1, 2), () => {
    const type = dice.pick(LOCAL_TYPES);
    const deref = newLocal(e, type);
    const variable = e.fn.locals.at(-1)!;
    if (dice.percent(30)) variable.initializer = { kind: "zero" };
    else fill(e, deref);
    places.push(() => b.derefVar(variable));
  });
  if (dice.percent(50)) {
    const type = dice.pick([UINT, TRIPLE]);
    places.push(() => privateVariable(e, type));
  }
}

/** Stores to some or all of a scalar or a vector. */
export function storeTo(e: Emitter, deref: DerefInstr): void {
  const type = deref.type as ValueType;
  const all = (1 << type.components) - 1;
  e.b.storeDeref(deref, expression(e, type), { writeMask: e.dice.percent(70) ? all : e.dice.between(1, all) });
}

export function loadFrom(e: Emitter, deref: DerefInstr): void {
  const { def, type } = load(e, deref);
  produce(e, def, type);
}

/** Makes a deref for later statements, which may be in other blocks. Its indices are mostly not constant. */
export function pointer(e: Emitter): void {
  e.pointers.push(element(e, e.dice.pick(e.places)(), 30));
}

function anyElement(e: Emitter): DerefInstr {
  return e.pointers.length && e.dice.percent(50) ? e.dice.pick(e.pointers) : element(e, e.dice.pick(e.places)());
}

export function storeStatement(e: Emitter): void {
  storeTo(e, anyElement(e));
}

export function loadStatement(e: Emitter): void {
  loadFrom(e, anyElement(e));
}

/** Copies part of a variable to a new one, changes one of the two, and copies back or reads. */
export function copy(e: Emitter): void {
  const { b, dice } = e;
  let original = dice.pick(e.places)();
  while (!isValueType(original.type) && dice.percent(30)) original = child(e, original);
  const duplicate = newLocal(e, original.type);
  b.copyDeref(duplicate, original);
  if (dice.percent(70)) storeTo(e, element(e, dice.pick([original, duplicate])));
  if (dice.percent(40)) b.copyDeref(original, duplicate);
  loadFrom(e, element(e, duplicate));
}

/** Loads through an index that is only in bounds under a condition, so that the load must not be done early. */
export function checkedLoad(e: Emitter): void {
  const { b, dice } = e;
  const local = e.places.map((place) => place()).find(({ type }) => type === TRIPLE);
  const array = local ?? e.path(e.resources.uniforms, 0);
  const i = b.iand(expression(e, UINT, 1), 7);
  const inBounds = b.ult(i, childCount(array.type));
  const read = (): void => {
    e.held[0] = b.iadd(e.held[0], b.channel(b.loadDeref(b.derefArray(array, i)), 0));
  };
  if (dice.percent(60)) guarded(e, inBounds, read);
  else guarded(e, condition(e), () => guarded(e, inBounds, read));
  if (dice.percent(40)) guarded(e, b.iand(condition(e), inBounds), read);
}

/** Fills a local array with constants, as a lookup table is, though not always before it is read or only once. */
export function table(e: Emitter): void {
  const { b, dice } = e;
  const root = newLocal(e, dice.pick([TRIPLE, arrayType(TRIPLE, 2)]));
  const write = (deref: DerefInstr): void => {
    if (isValueType(deref.type)) b.storeDeref(deref, dice.below(100));
    else times(childCount(deref.type), (i) => write(b.derefArray(deref, i)));
  };
  write(root);
  loadFrom(e, element(e, root, 20));
  if (dice.percent(40)) guarded(e, condition(e), () => write(element(e, root)));
  loadFrom(e, element(e, root, 20));
}

/** Writes and reads the lane's own row of a storage image. */
export function image(e: Emitter): void {
  const { b, dice } = e;
  const type = imageType("storage", "2D", { element: UINT, format: "r32_uint" });
  const deref = e.path(e.resources.declare("canvas", "image", type, { descriptorSet: 0, binding: 4 }));
  const texel = (): Def => b.vec4(index(e, 2), e.laneIndex(), 0, 0);
  const options = { imageDim: "2D", format: "r32_uint" } as const;
  times(dice.between(2, 3), () => {
    if (dice.percent(40)) {
      b.imageDerefStore(deref, texel(), 0, expression(e, vectorType("uint", 32, 4), 1), 0, {
        ...options,
        srcType: "uint32",
      });
    } else {
      const loaded = b.imageDerefLoad(deref, texel(), 0, 0, { ...options, destType: "uint32", numComponents: 4 });
      observe(e, b.channel(loaded, 0), UINT);
    }
  });
}

/** Reads and writes the lane's own part of a buffer, through indices that may or may not be the same. */
export function buffer(e: Emitter): void {
  const { b, dice } = e;
  const { work } = e.resources;
  const word = (): DerefInstr => e.path(work, 0, e.laneWord(4, index(e, dice.pick([2, 4]))));
  const place = dice.percent(70) ? word : (): DerefInstr => element(e, e.path(work, 1, e.laneIndex()));
  times(dice.between(1, 3), () =>
    dice.oneOf(
      () => storeTo(e, place()),
      () => loadFrom(e, place()),
      () => loadFrom(e, place()),
      () =>
        produce(
          e,
          b.derefAtomic(word(), expression(e, UINT, 1), { atomicOp: dice.pick(["iadd", "umax", "xchg"]) }),
          UINT,
        ),
      () => void b.derefAtomic(e.path(work, 2, index(e, 4)), expression(e, UINT, 1), { atomicOp: "iadd" }),
    ),
  );
}

/** Passes values between lanes through workgroup memory or a buffer, with a barrier on each side of the read. */
export function exchange(e: Emitter): void {
  if (!e.converged) return;
  const { b, dice } = e;
  const mode = dice.pick(["shared", "shared", "ssbo"]);
  const mailbox = structType("Mailbox", [{ name: "slots", type: arrayType(UINT, LANES, 4), offset: 0 }], true);
  const slot = (at: Def): DerefInstr =>
    mode === "shared"
      ? e.path(e.resources.declare("tile", mode, arrayType(UINT, LANES)), at)
      : e.path(
          e.resources.declare("mailbox", mode, mailbox, { descriptorSet: 0, binding: 5, access: Access.coherent }),
          0,
          at,
        );
  const lane = e.laneIndex();
  const barrier = (): unknown =>
    b.barrier({
      executionScope: "workgroup",
      memoryScope: "workgroup",
      memorySemantics: Semantics.acquire | Semantics.release,
      memoryModes: [mode],
    });
  const other = dice.percent(50) ? index(e, LANES) : b.ixor(lane, dice.below(LANES));
  times(dice.between(1, 2), () => {
    storeTo(e, slot(lane));
    barrier();
    loadFrom(e, slot(other));
    barrier();
  });
}
