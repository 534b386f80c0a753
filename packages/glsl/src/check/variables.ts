// Declarations of variables.
import { MODERN, PACK_420 } from "../language/dialect.js";
import { MEMORY, PRECISION, Qualifier, STORAGE } from "../language/keywords.js";
import {
  arrayOf,
  ERROR,
  Holds,
  isUnsized,
  sameType,
  setLength,
  type Type,
  typeName,
  withoutArrays,
} from "../language/types.js";
import type { Word } from "../preprocess/words.js";
import type { Checker } from "./checker.js";
import { sizedLike } from "./constructors.js";
import { arraySizes, initializer } from "./expressions.js";
import { allowsInvariant, checkIo, checkUniform } from "./interface.js";
import { findVariable } from "./names.js";
import { coerce, requireArithmetic, requireWholeArrays } from "./nodes.js";
import { IO_QUALIFIERS, type Qualifiers, restrict } from "./qualifiers.js";
import { GLOBAL } from "./scopes.js";
import { hasOpenSize, makeVariable } from "./structs.js";
import type { Expression, Statement, Storage, Variable } from "./tree.js";

const REDECLARABLE = /^gl_(FragCoord|FragDepth|C(lip|ull)Distance|SampleMask(In)?)$/;

/** Sees to an array whose size is not given: it is as long as the buffer, or as its constant indices call for. */
export function leaveSizeOpen(c: Checker, variable: Variable, isRuntime = false): void {
  const { type, name, at } = variable;
  if (!hasOpenSize(type)) return;
  const { opaque, packing } = withoutArrays(type);
  const mayInfer = c.dialect.has(opaque || packing ? "330 EXT_nonuniform_qualifier" : "330");
  if (hasOpenSize(type.element) || !(isRuntime || mayInfer)) {
    c.error(at, `the array "${name}" needs a size`);
    return;
  }
  // The type may be shared with other names in the declaration.
  variable.type = arrayOf(type.element, 0);
  if (isRuntime) variable.type.neededLength = Infinity;
  else c.unsizedArrays.push(variable.type);
}

/** Says whether a second declaration gives an array its size. */
function givesSize(c: Checker, { type, name }: Variable, given: Type, at: number): boolean {
  if (!isUnsized(type) || given.kind !== "array" || !sameType(type.element, given.element)) return false;
  if (isUnsized(given)) return true;
  if (given.length < type.neededLength) c.error(at, `"${name}" has been indexed beyond this size`);
  setLength(type, given.length);
  return true;
}

export function redeclareBuiltin(c: Checker, builtin: Variable, type: Type, qualifiers: Qualifiers, at: number): void {
  const { name, storage } = builtin;
  const target = name === "gl_FragCoord" || name === "gl_FragDepth" ? name : "other";
  restrict(c, qualifiers, IO_QUALIFIERS | STORAGE, target, `"${name}"`);
  if ((qualifiers.flags & STORAGE) !== Qualifier[storage as "in" | "out"])
    c.error(at, `"${name}" must be "${storage}"`);
  const isOpen = isUnsized(type) && sameType(type.element, builtin.type.element);
  if (!isOpen && !givesSize(c, builtin, type, at) && !sameType(type, builtin.type))
    c.mismatch(at, `"${name}"`, typeName(builtin.type), type);
  else if (builtin.isUsed && type.kind !== "array") c.error(at, `"${name}" must be declared before it is used`);

  builtin.flags |= qualifiers.flags & IO_QUALIFIERS;
  builtin.layout = qualifiers.layout;
}

/** `invariant a, b;` and `precise a;`. */
export function requalify(c: Checker, qualifiers: Qualifiers): void {
  const { flags } = qualifiers;
  restrict(c, qualifiers, Qualifier.invariant | Qualifier.precise, "other", "a variable that is already declared");
  do {
    const { at } = c;
    const word = c.expect("name");
    const whole = findVariable(c, word, at);
    const variable = whole?.type.members[word.binding!.member] ?? whole;
    if (!whole || !variable) c.error(at, `there is no variable "${word.text}"`);
    else {
      const { storage } = whole;
      const mayBeInvariant =
        c.scopes.level === GLOBAL && (storage === "out" || (storage === "in" && allowsInvariant(c, true)));
      if (flags & Qualifier.invariant && !mayBeInvariant) c.error(at, `"${word.text}" cannot be made invariant here`);
      else if (variable.isUsed) c.error(at, `"${word.text}" must be qualified before it is used`);
      variable.flags |= flags;
    }
  } while (c.accept(","));
  c.expectSemicolon();
}

function storageOf(c: Checker, flags: number): Storage {
  if (c.scopes.level > GLOBAL) return flags & Qualifier.const ? "const" : "local";
  switch (flags & STORAGE) {
    case Qualifier.const:
      return "const";
    case Qualifier.uniform:
      return "uniform";
    case Qualifier.shared:
      return "shared";
    case Qualifier.out:
      return "out";
    case Qualifier.varying:
      return c.dialect.stage === "vertex" ? "out" : "in";
    case Qualifier.in:
    case Qualifier.attribute:
      return "in";
    default:
      return "global";
  }
}

/** Checks a variable that only the shader sees. */
function checkPrivate(c: Checker, variable: Variable, qualifiers: Qualifiers): void {
  const { type, storage, at, layout } = variable;
  let allowed = PRECISION | Qualifier.precise | Qualifier.const | Qualifier.nonuniformEXT;
  if (storage === "shared") allowed |= Qualifier.shared;
  if (storage === "shared" || type.kind === "reference") allowed |= MEMORY;
  const isGlobal = c.scopes.level === GLOBAL;
  const what = isGlobal ? "a variable outside a block" : "a local variable";
  restrict(c, qualifiers, allowed, storage === "const" ? storage : "other", what);
  if (storage === "shared") c.require("compute", qualifiers.at, '"shared"');
  if (type.holds & Holds.opaque) c.error(at, `${typeName(type)} can only be a uniform or a parameter`);
  requireArithmetic(c, type, at);
  if (layout.constant_id === undefined) return;
  c.claim(`constant_id ${layout.constant_id}`, at);
  if (type.kind !== "scalar") c.mismatch(at, "a specialisation constant", "a scalar", type);
}

function checkInitializer(c: Checker, { storage, name, type, layout }: Variable, value: Expression): void {
  const { at } = value;
  const { dialect } = c;
  if (storage === "in" || storage === "out" || storage === "shared" || (storage === "uniform" && dialect.es)) {
    c.error(at, `"${name}" is "${storage}", and cannot have an initialiser`);
    return;
  }
  requireWholeArrays(c, type, at);
  if (value.kind === "constant" || value.type === ERROR || storage === "local") return;
  if (storage === "global") {
    // Browsers let WebGL 1 shaders start a global from uniforms and other globals, and many rely on it. The language
    // does not, so a shader that states its version is held to the language.
    if (value.value !== undefined || !dialect.isStated) return;
    const subject = "a global's initialiser that is not constant";
    const wayOut = dialect.version === 100 ? 'or remove "#version 100"' : 'or assign it in "main"';
    c.require("330 EXT_shader_non_constant_global_initializers", at, subject, wayOut);
  } else if (value.value === undefined || storage === "uniform" || layout.constant_id !== undefined)
    c.notConstant(value, `the initialiser of "${name}"`);
}

/** Reads what follows the name of a variable, and declares it. */
export function declareVariable(
  c: Checker,
  qualifiers: Qualifiers,
  base: Type,
  word: Word,
  out: Statement[],
): Variable | undefined {
  const at = c.previousAt;
  let type = arraySizes(c, base);
  let storage = storageOf(c, qualifiers.flags);
  if (c.scopes.level === GLOBAL && word.text.startsWith("gl_") && REDECLARABLE.test(word.text)) {
    const builtin = c.dialect.has(MODERN) ? findVariable(c, word, at) : undefined;
    if (builtin && (!c.dialect.es || type.kind === "array"))
      return void redeclareBuiltin(c, builtin, type, qualifiers, at);
  }
  const earlier = word.binding?.level === c.scopes.level ? word.binding.variable : undefined;
  if (earlier?.storage === storage && givesSize(c, earlier, type, at)) return undefined;

  let value: Expression | undefined;
  try {
    if (c.accept("=")) {
      const given = initializer(c, type);
      type = sizedLike(type, given.type);
      value = coerce(c, given, type, `the initialiser of "${word.text}"`);
    }
  } catch (error) {
    // Its uses should not be errors too.
    c.scopes.bind(word, at).variable = makeVariable(c, word.text, ERROR, "local", qualifiers, at);
    throw error;
  }
  if (storage === "const") {
    if (!value) c.error(at, `the constant "${word.text}" needs an initialiser`);
    else if (!value.value && c.scopes.level > GLOBAL && c.dialect.has(PACK_420)) storage = "local";
  }
  if (qualifiers.flags & Qualifier.pervertexEXT && isUnsized(type)) type = arrayOf(type.element, 3);
  const variable = makeVariable(c, word.text, type, storage, qualifiers, at);
  variable.initializer = value;
  if (storage === "in" || storage === "out") checkIo(c, variable, qualifiers);
  else if (storage === "uniform") checkUniform(c, variable, qualifiers);
  else checkPrivate(c, variable, qualifiers);
  if (value) checkInitializer(c, variable, value);
  else leaveSizeOpen(c, variable);
  if (value?.type === ERROR ? storage === "const" || hasOpenSize(type) : storage === "const" && !value?.value)
    variable.type = ERROR;

  c.declare(word, at).variable = variable;
  if (storage === "local") out.push({ kind: "declare", at, variable });
  else if (storage !== "const" || value?.kind !== "constant" || variable.layout.constant_id !== undefined)
    c.variables.push(variable);
  return variable;
}
