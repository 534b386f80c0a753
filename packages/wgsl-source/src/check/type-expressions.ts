import { wgslLimits } from "../limits.js";
import { plural, quote } from "../report.js";
import { type Call, type Expression, type Identifier, OVERRIDE, type Span } from "../syntax/tree.js";
import { type Predeclared, predeclaredNames, textureOf } from "../types/predeclared.js";
import {
  type Access,
  type AddressSpace,
  atomicOf,
  F32,
  I32,
  IS_FLOAT,
  IS_INTEGER,
  matrixOf,
  OVERRIDE_SIZED,
  PLAIN,
  RUNTIME_SIZED,
  type Type,
  U32,
  VOID,
  vectorOf,
} from "../types/types.js";
import { checkStoreType, defaultAccess } from "./address-spaces.js";
import type { Checker } from "./checker.js";
import { concretize } from "./conversions.js";
import { describeKind, refuseName, usable } from "./names.js";
import { requirePhase } from "./phases.js";

export function checkTypeLimits(c: Checker, at: Span, type: Type): Type {
  if (type.depth > wgslLimits.typeDepth) c.reporter.fail(at, `types may nest at most ${wgslLimits.typeDepth} deep`);
  if (type.size > wgslLimits.typeBytes) {
    c.reporter.fail(at, `a type may take at most ${wgslLimits.typeBytes} bytes, and this takes ${type.size}`);
  }
  return type;
}

function resolveEnumerant(c: Checker, e: Expression, kind: Predeclared["kind"]): Identifier {
  if (e.kind !== "identifier" || e.templateArgs.length > 0) c.reporter.fail(e, `expected ${describeKind(kind)}`);
  const found = e.declaration ? undefined : predeclaredNames().get(e.name);
  if (found?.kind !== kind) refuseName(c, e, describeKind(kind));
  if (found.needs) c.require(found.needs, e, e.name);
  return e;
}

/** The address space and access mode in the template list of a variable or pointer. */
export function resolveSpace(c: Checker, written: Expression, mode: Expression | undefined): [AddressSpace, Access] {
  const space = resolveEnumerant(c, written, "address space").name as AddressSpace;
  if (!mode) return [space, defaultAccess(space)];
  const access = resolveEnumerant(c, mode, "access mode").name as Access;
  if (space !== "storage") c.reporter.fail(mode, 'only "storage" takes an access mode');
  if (access === "write") c.reporter.fail(mode, 'storage is "read" or "read_write"');
  return [space, access];
}

/** Checks a scalar `i32` or `u32`. An abstract integer becomes an `i32`. */
export function checkInteger(c: Checker, e: Expression, what: string): void {
  c.checkOperand(c, e);
  if (e.type.kind !== "scalar" || !(e.type.components & IS_INTEGER)) {
    c.reporter.fail(e, `${what} must be "i32" or "u32", not ${quote(e.type.name)}`);
  }
}

/** Complains of a value now if it is known, and otherwise when a pipeline is made. */
export function checkWhenKnown(c: Checker, e: Expression, complaint: (value: number) => string | undefined): void {
  const message = e.value === undefined ? c.checkLater({ expression: e, complaint }) : complaint(e.value as number);
  if (message) c.reporter.fail(e, message);
}

function resolveCount(c: Checker, e: Expression, multiple: number): number | Expression {
  // A type is needed even where its expression is never evaluated.
  const { evaluates } = c;
  c.evaluates = true;
  checkInteger(c, e, "a size");
  c.evaluates = evaluates;
  requirePhase(c, e, OVERRIDE, "a size");
  concretize(c, e);
  checkWhenKnown(c, e, (count) => {
    if (count > 0 && count % multiple === 0) return undefined;
    return `a size must be ${multiple > 1 ? `a positive multiple of ${multiple}` : "positive"}, not ${count}`;
  });
  return e.phase === OVERRIDE ? e : (e.value as number);
}

function requireArguments(c: Checker, e: Identifier | Call, least: number, most: number): void {
  const { length } = e.templateArgs;
  if (length >= least && length <= most) return;
  const counts =
    most === 0 ? "no template arguments" : `${least < most ? `${least} or ` : ""}${plural(most, "template argument")}`;
  c.reporter.fail(e, `${quote(e.name)} takes ${counts}`);
}

function generateStorageTexture(c: Checker, e: Identifier | Call): Type {
  requireArguments(c, e, 2, 2);
  const format = resolveEnumerant(c, e.templateArgs[0], "texel format").name;
  const access = resolveEnumerant(c, e.templateArgs[1], "access mode").name as Access;
  if (access !== "write") c.require("readonly_and_readwrite_storage_textures", e, "reading a storage texture");
  return textureOf(e.name, predeclaredNames().get(format)?.type as Type, format, access);
}

function generate(c: Checker, e: Identifier | Call, { makes, columns, rows }: Predeclared): Type {
  const { templateArgs: args, name } = e;
  if (makes === "buffer") {
    requireArguments(c, e, 0, 1);
    return c.types.arrayOf(VOID, args[0] ? resolveCount(c, args[0], c.enabled.has("f16") ? 2 : 4) : 0);
  }
  if (makes === "pointer") {
    requireArguments(c, e, 2, 3);
    const [space, access] = resolveSpace(c, args[0], args[2]);
    const target = resolveType(c, args[1]);
    checkStoreType(c, args[1], target, space, access, c.supports("buffer_view"));
    return c.types.pointerTo(target, space, access);
  }
  if (makes === "texture" && name.startsWith("texture_storage")) return generateStorageTexture(c, e);

  requireArguments(c, e, 1, makes === "array" ? 2 : 1);
  const element = resolveType(c, args[0]);
  const isScalar = element.kind === "scalar";
  const isWord = element === I32 || element === U32;
  if (makes === "vector" && isScalar) return vectorOf(element, rows);
  if (makes === "matrix" && isScalar && element.components & IS_FLOAT) return matrixOf(element, columns, rows);
  if (makes === "texture" && (isWord || element === F32)) return textureOf(name, element);
  if (makes === "atomic" && (isWord || element === vectorOf(U32, 2))) {
    if (!isWord) c.require("atomic_vec2u_min_max", e, "an atomic vector");
    return atomicOf(element);
  }
  if (makes === "array" && (element.traits & (PLAIN | RUNTIME_SIZED | OVERRIDE_SIZED)) === PLAIN) {
    return checkTypeLimits(c, e, c.types.arrayOf(element, args.length > 1 ? resolveCount(c, args[1], 1) : 0));
  }
  return c.reporter.fail(args[0], `${quote(name)} cannot be made of ${quote(element.name)}`);
}

/** The type that a name stands for, with its template list. */
export function resolveNamedType(c: Checker, e: Identifier | Call): Type {
  const { declaration } = e;
  if (declaration) {
    if (declaration.kind !== "struct" && declaration.kind !== "alias") refuseName(c, e, "a type");
    requireArguments(c, e, 0, 0);
    return usable(declaration).type;
  }
  const named = predeclaredNames().get(e.name);
  if (named?.kind !== "type" && named?.kind !== "generator") refuseName(c, e, "a type");
  if (named.needs) c.require(named.needs, e, e.name);
  if (!named.type) return generate(c, e, named);
  requireArguments(c, e, 0, 0);
  return named.type;
}

export function resolveType(c: Checker, e: Expression): Type {
  if (e.kind !== "identifier") c.reporter.fail(e, "expected a type");
  e.type = e.naturalType = resolveNamedType(c, e);
  return e.type;
}
