import { MODERN } from "../language/dialect.js";
import { arrayOf, ERROR, Holds, isUnsized, shaped, type Type, typeName, withoutArrays } from "../language/types.js";
import type { Checker } from "./checker.js";
import { coerce, invalid, operation, read, reject, withScalarOf } from "./nodes.js";
import type { Expression } from "./tree.js";

function numeric(c: Checker, type: Type, args: Expression[], at: number): Expression {
  const wanted = type.components;
  let count = 0;
  for (let i = 0; i < args.length; i++) {
    let arg = args[i];
    const given = arg.type;
    if (!given.base) return reject(c, arg.at, `${type.name} cannot be made from ${typeName(given)}`);
    if (count >= wanted) return reject(c, arg.at, `too many arguments for ${type.name}`);
    if (given.kind === "matrix") {
      if (type.kind === "matrix" && args.length > 1)
        return reject(c, arg.at, "a matrix that makes a matrix must be the only argument");
      // There are no matrices of integers to convert it to.
      if (type.kind !== "matrix") arg = operation(c, "construct", shaped(given.scalar, wanted - count), at, [arg]);
    }
    count += given.components;
    args[i] = withScalarOf(c, arg, type.scalar);
  }
  const [first] = args;
  if (count < wanted && (args.length > 1 || first.type.kind === "vector"))
    return reject(c, at, `${type.name} needs ${wanted} components, and is given ${count}`);
  // A place must not come out as itself, or it could be assigned to.
  const isDone = first.type === type && (first.kind === "convert" || first.kind === "constant");
  return isDone ? first : operation(c, "construct", type, at, args);
}

/** An array's type with its open sizes taken from the type of a value. */
export function sizedLike(type: Type, given: Type): Type {
  if (type.kind !== "array" || given.kind !== "array") return type;
  const { length, specLength } = isUnsized(type) ? given : type;
  return arrayOf(sizedLike(type.element, given.element), length, specLength);
}

/** Makes a value from exactly its elements, members, columns or components. */
export function fromParts(c: Checker, declared: Type, parts: readonly Expression[], at: number): Expression {
  let type = declared;
  if (type.kind === "array") {
    if (type.specLength) c.report.unsupported(at, "constructing an array with a specialised size is not supported");
    type = arrayOf(sizedLike(type.element, parts[0].type), type.length || parts.length);
  }
  const isStruct = type.kind === "struct";
  const wanted = isStruct ? type.members.length : type.length;
  if (parts.length !== wanted)
    return reject(c, at, `${typeName(type)} has ${wanted} parts, and is given ${parts.length}`);
  const args = parts.map((part, i) =>
    isStruct
      ? coerce(c, part, type.members[i].type, `the member "${type.members[i].name}"`)
      : coerce(c, part, type.element, "an element"),
  );
  return args.some((arg) => arg.type === ERROR) ? invalid(at) : operation(c, "construct", type, at, args);
}

function combinedSampler(c: Checker, type: Type, args: Expression[], at: number): Expression {
  const texture = type.name.replace("sampler", "texture").replace("Shadow", "");
  if (args.length !== 2 || args[0].type.name !== texture || args[1].type.opaque?.usage !== "sampler")
    return reject(c, at, `${type.name} is made from a ${texture} and a sampler`);
  return operation(c, "construct", type, at, args);
}

function referenceConversion(c: Checker, type: Type, args: Expression[], at: number): Expression {
  const from = args[0].type;
  const other = type.kind === "reference" ? from : type;
  if (args.length > 1 || !(other.kind === "reference" || other.name === "uint64_t" || other.name === "uvec2"))
    return reject(c, at, "a reference is converted only to and from uint64_t, uvec2 and other references");
  if (other.name === "uvec2") c.require("EXT_buffer_reference_uvec2", at, "converting a reference and uvec2");
  if (args[0].value) c.hasConstantReference = true;
  return operation(c, "convert", type, at, args);
}

export function construct(c: Checker, type: Type, args: Expression[], at: number): Expression {
  for (let i = 0; i < args.length; i++) {
    args[i] = read(c, args[i]);
    if (args[i].type === ERROR) return args[i];
  }
  if (type === ERROR) return invalid(at);
  if (args.length === 0) return reject(c, at, `the constructor of ${typeName(type)} needs arguments`);
  if (type.kind === "reference" || (type.base && args[0].type.kind === "reference"))
    return referenceConversion(c, type, args, at);
  if (type.base) return numeric(c, type, args, at);
  if (type.opaque?.usage === "combined") return combinedSampler(c, type, args, at);
  if (type.holds & Holds.opaque || withoutArrays(type).kind === "void")
    return reject(c, at, `${typeName(type)} has no constructor`);
  if (type.kind === "array") c.require(MODERN, at, "the constructor of an array");
  return fromParts(c, type, args, at);
}
