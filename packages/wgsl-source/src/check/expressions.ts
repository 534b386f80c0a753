import { builtinFunctions } from "../builtins/table.js";
import { foldIndex, foldMember } from "../constants/fold.js";
import { wgslLimits } from "../limits.js";
import { quote } from "../report.js";
import { TOO_DEEP } from "../syntax/expressions.js";
import {
  CONST,
  type Expression,
  type Identifier,
  type IndexAccess,
  type MemberAccess,
  OVERRIDE,
  RUNTIME,
  type Unary,
  type ValueDeclaration,
} from "../syntax/tree.js";
import { predeclaredNames } from "../types/predeclared.js";
import { BOOL, F16, IS_INTEGER, type Member, type Type, VOID, vectorOf } from "../types/types.js";
import { checkCall } from "./calls.js";
import type { Checker } from "./checker.js";
import { concretize, load, refuseType, tryConvert } from "./conversions.js";
import { refuseName, usable } from "./names.js";
import { checkBinary, checkUnary } from "./operators.js";
import { containerOf, isSwizzled } from "./views.js";

/** Checks an expression that may be a reference, or a call with no result. */
export function checkExpression(c: Checker, e: Expression): void {
  if (++c.depth > wgslLimits.expressionDepth) c.reporter.fail(e, TOO_DEEP);
  switch (e.kind) {
    case "identifier":
      checkIdentifier(c, e);
      break;
    case "literal":
      if (e.type === F16) c.require("f16", e, "this number");
      if (!c.evaluates) e.value = undefined;
      break;
    case "member":
      checkMember(c, e);
      break;
    case "binary":
      checkBinary(c, e);
      break;
    case "call":
      checkCall(c, e);
      break;
    case "index":
      checkIndex(c, e);
      break;
    case "unary":
      if (e.op === "&") checkAddressOf(c, e);
      else if (e.op === "*") checkIndirection(c, e);
      else checkUnary(c, e);
  }
  e.naturalType = e.type;
  if (--c.depth === 0 && c.sawOverride) {
    c.sawOverride = false;
    c.checkLater({ expression: e });
  }
}

/** Checks an expression whose value is used. */
export function checkValue(c: Checker, e: Expression): void {
  checkExpression(c, e);
  if (e.isReference) load(c, e);
  else if (e.type === VOID) c.reporter.fail(e, `${quote((e as Identifier).name)} returns no value`);
}

export function checkValueOfType(c: Checker, e: Expression, type: Type, what: string): void {
  checkValue(c, e);
  if (!tryConvert(c, e, type)) refuseType(c, e, type, what);
}

export function checkCondition(c: Checker, e: Expression): void {
  checkValueOfType(c, e, BOOL, "a condition");
}

/** A `continue` must not lead past a declaration that the `continuing` block uses. */
function checkNotSkipped(c: Checker, e: Identifier, declaration: ValueDeclaration): void {
  for (let around = c.enclosing; around; around = around.outer) {
    const { loop, firstContinue, inContinuing } = around;
    if (!inContinuing || !firstContinue || declaration.start < firstContinue.start) continue;
    if (declaration.start > (loop?.continuing?.start as number)) continue;
    c.reporter.fail(firstContinue, `this "continue" skips the declaration of ${quote(e.name)}`, [
      c.reporter.note(e, 'the "continuing" block uses it here'),
    ]);
  }
}

function checkStages(c: Checker, e: Identifier, { space, access, type }: ValueDeclaration): void {
  if (space === "workgroup") c.restrict(["compute"], e, "workgroup memory");
  else if (space === "storage" ? access !== "read" : type.access !== undefined && type.access !== "read") {
    c.restrict(["fragment", "compute"], e, "writable storage");
  }
}

function checkIdentifier(c: Checker, e: Identifier): void {
  const declaration = e.declaration as ValueDeclaration | undefined;
  switch (declaration?.kind) {
    case "var":
      e.phase = RUNTIME;
      // A texture or sampler is only ever passed on, so it is treated as a value.
      e.isReference = declaration.space !== "handle";
      e.root = declaration;
      if (declaration.isGlobal && declaration.space !== "uniform") checkStages(c, e, declaration);
      break;
    case "let":
      e.phase = RUNTIME;
      if (declaration.type.kind === "pointer") e.root = declaration.initializer?.root;
      break;
    case "parameter":
      e.phase = RUNTIME;
      if (declaration.space) e.root = declaration;
      break;
    case "const":
      if (c.evaluates) e.value = declaration.initializer?.value;
      break;
    case "override":
      e.phase = OVERRIDE;
      c.sawOverride = true;
      break;
    default: {
      const callable = declaration || builtinFunctions().has(e.name) || predeclaredNames().get(e.name)?.kind === "type";
      refuseName(c, e, "a value", callable ? `write ${e.name}(...) to call it` : undefined);
    }
  }
  e.type = usable(declaration).type;
  if (e.templateArgs.length > 0) c.reporter.fail(e, `${quote(e.name)} takes no template arguments`);
  if (c.skippingLoops > 0 && !declaration.isGlobal) checkNotSkipped(c, e, declaration);
}

/** Checks the base of a member or index, and gives the type that is being taken apart. */
function checkBase(c: Checker, e: MemberAccess | IndexAccess): Type {
  const { base } = e;
  checkExpression(c, base);
  const isPointer = base.type.kind === "pointer";
  if (isPointer) c.require("pointer_composite_access", e, 'looking into a pointer without "*"');
  e.phase = base.phase;
  if (isPointer || base.isReference) {
    e.isReference = true;
    e.root = base.root;
  }
  return isPointer ? base.type.element : base.type;
}

const SINGLE_COMPONENTS: readonly (readonly number[])[] = [[0], [1], [2], [3]];

function parseSwizzle(name: string, count: number): readonly number[] | undefined {
  const letters = "xyzw".includes(name[0]) ? "xyzw" : "rgba";
  const indices: number[] = [];
  for (let i = 0; i < name.length; i++) {
    const index = letters.indexOf(name[i]);
    if (index < 0 || index >= count || i > 3) return undefined;
    if (name.length === 1) return SINGLE_COMPONENTS[index];
    indices.push(index);
  }
  return indices;
}

const memberIndices = /* @__PURE__ */ new WeakMap<Type, Map<string, readonly number[]>>();

function findMember(struct: Type, name: string): readonly number[] | undefined {
  let indices = memberIndices.get(struct);
  if (!indices) {
    indices = new Map(struct.members.map((member, index) => [member.name, [index]]));
    memberIndices.set(struct, indices);
  }
  return indices.get(name);
}

function refuseMember(c: Checker, e: MemberAccess, type: Type): never {
  const at = { start: e.end - e.name.length, end: e.end };
  const letters = `up to four letters of either "${"xyzw".slice(0, type.count)}" or "${"rgba".slice(0, type.count)}"`;
  const names = type.members.map((member: Member) => member.name);
  const notes =
    type.kind === "vector" ? [c.reporter.note(at, `a swizzle is ${letters}`)] : c.reporter.suggest(at, e.name, names);
  c.reporter.fail(at, `${quote(type.name)} has no member ${quote(e.name)}`, notes);
}

function checkMember(c: Checker, e: MemberAccess): void {
  const type = checkBase(c, e);
  const isVector = type.kind === "vector";
  const indices = isVector ? parseSwizzle(e.name, type.count) : findMember(type, e.name);
  if (!indices) refuseMember(c, e, type);
  e.indices = indices;
  e.type = isVector ? vectorOf(type.scalar, indices.length) : type.members[indices[0]].type;
  if (e.base.value !== undefined) e.value = foldMember(e, e.base.value);
}

function checkIndex(c: Checker, e: IndexAccess): void {
  const { base, index } = e;
  const { kind, name, count, countExpression } = checkBase(c, e);
  if (kind !== "array" && kind !== "vector" && kind !== "matrix")
    c.reporter.fail(base, `${quote(name)} cannot be indexed`);
  if (base.isReference && isSwizzled(base)) {
    load(c, base);
    e.isReference = false;
    e.root = undefined;
  }
  checkValue(c, index);
  if (index.type.kind !== "scalar" || !(index.type.components & IS_INTEGER)) {
    c.reporter.fail(index, `an index must be "i32" or "u32", not ${quote(index.type.name)}`);
  }
  concretize(c, index);
  if (index.phase > e.phase) e.phase = index.phase;
  if (e.phase !== CONST) concretize(c, base);
  e.type = containerOf(e).element;
  if (countExpression) c.sawOverride = true;
  try {
    if (index.value !== undefined) e.value = foldIndex(base.value, index.value as number, count);
  } catch (thrown) {
    c.refuse(thrown, index);
  }
}

function checkAddressOf(c: Checker, e: Unary): void {
  const { base } = e;
  checkExpression(c, base);
  if (!base.isReference)
    c.reporter.fail(e, "only a variable, or a part of one, has an address; a texture or sampler has none");
  if ((base.kind === "member" || base.kind === "index") && containerOf(base).kind === "vector") {
    c.reporter.fail(e, "the components of a vector have no address");
  }
  const root = base.root as ValueDeclaration;
  e.type = c.types.pointerTo(base.type, root.space!, root.access!);
  e.root = root;
  e.phase = RUNTIME;
}

function checkIndirection(c: Checker, e: Unary): void {
  const { base } = e;
  checkValue(c, base);
  if (base.type.kind !== "pointer") c.reporter.fail(e, `"*" needs a pointer, not ${quote(base.type.name)}`);
  e.type = base.type.element;
  e.isReference = true;
  e.root = base.root;
  e.phase = RUNTIME;
}
