import { type Def, type DerefInstr, Flag, identitySwizzle, repeatSwizzle, type Swizzled, vecOp } from "@nir/core";
import { Op } from "../../grammar/enums.js";
import { checkIndex, componentOffset, smallLength } from "../module/constants.js";
import { checkAlike, checkCount, isAggregate, partType, plainType, type TypeInfo } from "../module/types.js";
import { type Aggregate, fromParts, loadValue, partOf, storeValue, withPart } from "./aggregates.js";
import { type Body, isDef, range, type Source, type Value } from "./body.js";
import { markNonUniform } from "./memory.js";

export function component(source: Source, index: number): Swizzled {
  if (source.kind === "view") return component(source.def, source.swizzle[index]);
  return { def: source, swizzle: repeatSwizzle(index, 1) };
}

/** `count` components of a value, from `first` on. */
export function slice(r: Body, def: Def, first: number, count: number): Def {
  if (first + count > def.numComponents) r.m.fail(`an operand needs ${first + count} components`);
  if (count === def.numComponents) return def;
  return r.b.alu("mov", [{ def, swizzle: range(first, count) }], count);
}

function typed(r: Body, id: number, wanted: TypeInfo): Value {
  checkAlike(r.m, r.m.typeOf(id), wanted);
  return r.value(id, wanted);
}

export function readConstruct(r: Body, at: number, replicates: boolean): void {
  const { m, words } = r;
  const info = m.type(words[at + 1]);
  const count = replicates ? smallLength(m, info) : m.end(at) - at - 3;
  const step = replicates ? 0 : 1;
  if (info.components) {
    const components: Swizzled[] = [];
    for (let i = 0; i < count; i++) {
      const def = r.source(words[at + 3 + i * step]);
      for (let c = 0; c < def.numComponents; c++) components.push(component(def, c));
    }
    if (components.length !== info.components) m.fail("the parts do not make up the result");
    r.define(at, r.b.alu(vecOp(info.components), components));
    return;
  }
  if (info.isOpaque) m.unsupported("a composite of images or samplers");
  if (!isAggregate(info) || info.isUnsized) m.expected(info.id, "a composite type");
  checkCount(m, info, count);
  const parts: Value[] = [];
  for (let i = 0; i < count; i++) parts.push(typed(r, words[at + 3 + i * step], partType(info, i)));
  r.defineValue(at, fromParts(r, info, parts));
}

function extractHandle(r: Body, at: number, from: TypeInfo): void {
  const { m, words } = r;
  let info = from;
  let deref: DerefInstr = r.handle(words[at + 3]);
  for (let next = at + 4; next < m.end(at); next++) {
    deref = r.b.derefArray(deref, r.int(checkIndex(m, info, words[next])));
    info = info.parts[0];
  }
  checkAlike(m, m.type(words[at + 1]), info);
  m.defs[words[at + 2]] = deref;
}

export function readExtract(r: Body, at: number): void {
  const { m, words } = r;
  const result = m.type(words[at + 1]);
  const end = m.end(at);
  let info = m.typeOf(words[at + 3]);
  if (info.isOpaque) {
    extractHandle(r, at, info);
    return;
  }
  let value = info.components ? r.source(words[at + 3]) : r.value(words[at + 3], info);
  let next = at + 4;
  for (; next < end && !isDef(value); next++) {
    value = partOf(r, value, checkIndex(m, info, words[next]));
    info = partType(info, words[next]);
  }
  if (isDef(value)) r.defineSlice(at, value, componentOffset(m, info, next, result), result.components);
  else {
    checkAlike(m, result, info);
    r.defineValue(at, value);
  }
}

function insert(r: Body, whole: Value, info: TypeInfo, from: number, object: number): Value {
  const { m } = r;
  if (from === m.end(m.at)) return typed(r, object, info);
  if (!isDef(whole)) {
    const index = checkIndex(m, info, r.words[from]);
    const isLast = from + 1 === m.end(m.at);
    const part = isLast ? whole : partOf(r, whole, index);
    return withPart(r, whole, index, insert(r, part, partType(info, index), from + 1, object));
  }
  const first = componentOffset(m, info, from, m.typeOf(object));
  const def = r.source(object);
  const components = identitySwizzle(info.components).map((i) =>
    i >= first && i < first + def.numComponents ? component(def, i - first) : component(whole, i),
  );
  return r.b.alu(vecOp(info.components), components);
}

export function readInsert(r: Body, at: number): void {
  const info = r.m.type(r.words[at + 1]);
  r.defineValue(at, insert(r, typed(r, r.words[at + 4], info), info, at + 5, r.words[at + 3]));
}

export function readShuffle(r: Body, at: number): void {
  const { m, words } = r;
  const first = r.source(words[at + 3]);
  const second = r.source(words[at + 4]);
  const split = first.numComponents;
  const count = m.end(at) - at - 5;
  if (count < 1 || count > 4) m.fail(`a vector cannot have ${count} components`);
  const swizzle: number[] = [];
  let sides = 0;
  for (let i = 0; i < count; i++) {
    const index = words[at + 5 + i];
    if (index < -1 || index >= split + second.numComponents) m.fail(`there is no component ${index >>> 0}`);
    sides |= index < 0 ? 3 : index < split || first === second ? 1 : 2;
    swizzle.push(index < split ? index : index - split);
  }
  if (sides < 3) {
    r.defineSwizzle(at, sides === 1 ? first : second, swizzle);
    return;
  }
  const components = swizzle.map((index, i) =>
    index < 0 ? r.undef(1, first.bitSize) : component(words[at + 5 + i] < split ? first : second, index),
  );
  r.define(at, r.b.alu(vecOp(count), components));
}

/** `OpCopyObject`, `OpCopyLogical` and `OpExpectKHR`. */
export function readCopy(r: Body, at: number): void {
  const { m, words } = r;
  const info = m.type(words[at + 1]);
  const id = words[at + 2];
  const source = words[at + 3];
  const from = m.typeOf(source);
  const other = r.other(source);
  checkAlike(m, from, info);
  if (other?.kind === "sampled" || other?.kind === "texel") {
    if (other.kind === "texel") markNonUniform(r, other.image);
    else for (const deref of [other.texture, other.sampler]) markNonUniform(r, deref);
    r.others.set(id, other);
  } else if (info.storage >= 0 || info.isOpaque) {
    if (info.components) checkAlike(m, from.parts[0], info.parts[0]);
    m.defs[id] = markNonUniform(r, info.isOpaque ? r.handle(source) : r.pointer(source));
  } else if (!info.components) r.defineValue(at, r.value(source, info));
  else r.define(at, r.b.flags & Flag.nonUniform ? r.b.alu("mov", [r.def(source)]) : r.def(source));
}

function selectAggregate(r: Body, condition: Def, info: TypeInfo, values: readonly Aggregate[]): Value {
  const { b } = r;
  if (info.leaves <= 16) {
    const parts = identitySwizzle(info.length).map((i) => {
      const [x, y] = values.map((value) => partOf(r, value, i));
      return isDef(x)
        ? b.alu("bcsel", [condition, x, y as Def])
        : selectAggregate(r, condition, x.info, [x, y as Aggregate]);
    });
    return fromParts(r, info, parts);
  }
  const temporary = r.newRoot(r.local(plainType(info)));
  const node = b.pushIf(condition);
  storeValue(r, temporary, values[0]);
  b.pushElse(node);
  storeValue(r, temporary, values[1]);
  b.pop(node);
  return loadValue(r, temporary, info, undefined, true);
}

export function readSelect(r: Body, at: number): void {
  const { m, words } = r;
  const info = m.type(words[at + 1]);
  const x = typed(r, words[at + 4], info);
  const y = typed(r, words[at + 5], info);
  if (isDef(x)) r.define(at, r.b.alu("bcsel", [r.def(words[at + 3]), x, y as Def]));
  else r.defineValue(at, selectAggregate(r, r.condition(words[at + 3]), info, [x, y as Aggregate]));
}

/** Defines an instruction whose result is a struct of two values. */
export function definePair(r: Body, at: number, first: Def, second: Def): void {
  const info = r.m.type(r.words[at + 1]);
  const parts = [first, second];
  const fits = (def: Def, i: number): boolean =>
    def.numComponents === info.parts[i].components && def.bitSize === info.parts[i].bitSize;
  if (info.op !== Op.TypeStruct || info.length !== 2 || !parts.every(fits)) r.m.fail("the result type does not fit");
  r.defineValue(at, { kind: "parts", info, parts });
}
