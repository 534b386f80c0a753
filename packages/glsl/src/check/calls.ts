// Choosing an overload, and the rules for arguments.
import { GPU_SHADER_5, LACKING } from "../language/dialect.js";
import { builtinOverloads } from "../language/functions.js";
import { Qualifier, qualifierName } from "../language/keywords.js";
import type { Builtin, BuiltinParameter, Direction } from "../language/signatures.js";
import { ERROR, STRING, sameType, type Type, typeName } from "../language/types.js";
import type { Word } from "../preprocess/words.js";
import type { Checker } from "./checker.js";
import { undeclared } from "./names.js";
import {
  coerce,
  converts,
  ExpressionNode,
  finish,
  invalid,
  operation,
  placeFlags,
  read,
  refuseWriteOnly,
  reject,
  requireArithmetic,
  rootOf,
  write,
} from "./nodes.js";
import type { Expression, UserFunction } from "./tree.js";

type Callee = UserFunction | Builtin;

interface Parameter {
  readonly type: Type;
  readonly direction: Direction;
}

const MAX_OVERLOADS_SHOWN = 4;

/** Whether parameters have exactly the types of some arguments, or of other parameters. */
export function takesExactly({ parameters }: Callee, args: readonly { readonly type: Type }[]): boolean {
  if (parameters.length !== args.length) return false;
  for (let i = 0; i < args.length; i++) if (!sameType(parameters[i].type, args[i].type)) return false;
  return true;
}

/** How poor a match an argument is: 0 for exact, and `Infinity` for none. */
function cost(c: Checker, { type, direction }: Parameter, given: Type): number {
  if (sameType(type, given)) return 0;
  const [from, to] = direction === "out" ? [type, given] : [given, type];
  if (direction === "inout" || !converts(c, from, to)) return Infinity;
  const isPromotion = from.base === "float" || (from.bitSize < 32 && to.base === "int" && to.bitSize === 32);
  return (isPromotion ? 1 : 3) + Number(to.bitSize === 64);
}

/** The overloads that take the arguments with conversions: only the best, if one is as good as any in every argument. */
function convertible(c: Checker, candidates: readonly Callee[], args: readonly Expression[]): Callee[] {
  const viable: Callee[] = [];
  const costs: number[][] = [];
  for (const candidate of candidates) {
    const { parameters } = candidate;
    // Most fail at the first argument.
    if (parameters.length !== args.length || cost(c, parameters[0], args[0].type) === Infinity) continue;
    const own = args.map((arg, i) => cost(c, parameters[i], arg.type));
    // One that the shader declares comes first, and hides the built-in one with the same parameters.
    if (own.includes(Infinity) || viable.some((earlier) => takesExactly(earlier, parameters))) continue;
    viable.push(candidate);
    costs.push(own);
  }
  const best = viable.filter((_, i) => costs.every((other) => costs[i].every((own, k) => own <= other[k])));
  return best.length === 1 ? best : viable;
}

function signature(name: string, args: readonly { readonly type: Type }[]): string {
  return `${name}(${args.map(({ type }) => typeName(type)).join(", ")})`;
}

function listNearest(name: string, candidates: readonly Callee[], args: readonly Expression[]): string | undefined {
  const likeness = ({ parameters }: Callee): number =>
    args.filter((arg, i) => parameters[i]?.type === arg.type).length - Math.abs(parameters.length - args.length);
  const nearest = candidates.toSorted((a, b) => likeness(b) - likeness(a)).slice(0, MAX_OVERLOADS_SHOWN);
  const lines = nearest.map(({ parameters }) => `\n  ${signature(name, parameters)}`);
  return lines.length > 0 ? `the nearest overloads are:${lines.join("")}` : undefined;
}

function resolve(c: Checker, word: Word, args: readonly Expression[], at: number): Callee | undefined {
  const { text, binding } = word;
  const own = binding?.functions ?? [];
  for (let i = 0; i < own.length; i++) if (takesExactly(own[i], args)) return own[i];
  const builtins = builtinOverloads(text, args[0]?.type);
  let lacking: Builtin | undefined;
  for (let i = 0; i < builtins.length; i++) {
    if (!takesExactly(builtins[i], args)) continue;
    if (c.dialect.has(builtins[i].needs)) return builtins[i];
    lacking ??= builtins[i];
  }
  if (lacking?.needs === LACKING && !c.dialect.isWebGl)
    c.report.unsupported(at, `"${signature(text, args)}" is not supported`);
  const candidates = [...own, ...builtins.filter(({ needs }) => c.dialect.has(needs))];
  const matches = convertible(c, candidates, args);
  if (matches.length === 1) return matches[0];
  const call = `"${signature(text, args)}"`;
  if (matches.length > 1) c.error(at, `${call} is ambiguous`, listNearest(text, matches, args));
  else if (lacking && lacking.needs !== LACKING) c.require(lacking.needs, at, call);
  else if (candidates.length > 0) c.error(at, `there is no overload for ${call}`, listNearest(text, candidates, args));
  else undeclared(c, word, at, call);
  return undefined;
}

function checkImage(c: Checker, name: string, image: Expression): void {
  const { at } = image;
  if (!/^image[LA]|^imageStore|^sparseImage/.test(name)) return;
  const flags = placeFlags(image);
  const forbidden =
    (name.endsWith("Store") ? 0 : Qualifier.writeonly) | (name.includes("Load") ? 0 : Qualifier.readonly);
  if (flags & forbidden) c.error(at, `"${name}" cannot take an image that is "${qualifierName(flags & forbidden)}"`);
  const root = rootOf(image);
  const isUniform = root.kind === "variable" && root.variable.storage === "uniform";
  if (isUniform && name.includes("Atomic") && !root.variable.layout.format?.startsWith("r32"))
    c.error(at, `"${name}" needs an image with the format r32i, r32ui or r32f`);
}

/** `least` and `most` bound each component of a constant. */
function checkConstant(c: Checker, arg: Expression, subject: string, least = -Infinity, most = Infinity): void {
  if (arg.value === undefined) c.notConstant(arg, subject);
  else if (arg.kind === "constant" && (arg.value as number[]).flat().some((x) => x < least || x > most))
    c.error(arg.at, `${subject} must be from ${least} to ${most}`);
}

function checkRole(c: Checker, name: string, { role }: BuiltinParameter, arg: Expression): void {
  const { at } = arg;
  const root = rootOf(arg);
  const storage = root.kind === "variable" ? root.variable.storage : root.kind === "member" && "buffer";
  if (role === "image") checkImage(c, name, arg);
  else if (role === "bias") c.require("fragment", at, "a bias");
  else if (role === "memory" && storage !== "buffer" && storage !== "shared")
    c.error(at, `"${name}" works only on a buffer or a shared variable`);
  else if (role === "interpolant" && storage !== "in") c.error(at, `"${name}" works only on an input`);
  else if (role === "component") checkConstant(c, arg, "the component", 0, 3);
  else if (role === "offsets") checkConstant(c, arg, "the offsets");
  else if (role === "offset") {
    if (!name.includes("Gather")) checkConstant(c, arg, "the offset", -8, 7);
    else if (!arg.value) c.require(GPU_SHADER_5, at, "an offset that is not constant");
  } else if (role === "constant") {
    checkConstant(c, arg, `this argument of "${name}"`);
    const size = Number(arg.value?.[0] ?? 1);
    if (name.includes("Clustered") && (size < 1 || size & (size - 1)))
      c.error(at, "a cluster's size must be a power of 2");
  }
}

function checkUserArgument(c: Checker, parameterFlags: number, arg: Expression): void {
  if (arg.kind === "construct" && arg.type.opaque)
    c.error(arg.at, "a sampler can be constructed only as the argument of a built-in function");
  const kept = Qualifier.readonly | Qualifier.writeonly | Qualifier.coherent;
  const lost = arg.type.opaque ? placeFlags(arg) & ~parameterFlags & kept : 0;
  if (lost) c.error(arg.at, `the parameter must be "${qualifierName(lost)}", as this argument is`);
}

/** The two built-in functions that take any type. */
function untypedCall(c: Checker, callee: Builtin, given: readonly Expression[], at: number): Expression {
  const args = given.map((arg) => read(c, arg));
  if (!c.require(callee.needs, at, `"${callee.name}"`)) return invalid(at);
  if (callee.name === "nonuniformEXT") {
    if (args.length !== 1 || args[0].type.kind === "void") return reject(c, at, '"nonuniformEXT" takes one value');
    return args[0].value ? args[0] : operation(c, "nonuniform", args[0].type, at, args);
  }
  if (args[0]?.type !== STRING || args.some(({ type }, i) => i > 0 && !type.base))
    return reject(c, at, '"debugPrintfEXT" takes a string and then numbers');
  const node = new ExpressionNode("builtin", callee.returnType, at, args);
  node.callee = callee;
  return finish(c, node);
}

export function call(c: Checker, word: Word, args: Expression[], at: number): Expression {
  const { text, binding } = word;
  if (binding?.variable?.type === ERROR) return invalid(at);
  if (binding && !binding.functions)
    return reject(c, at, `"${text}" is not a function`, ["it is declared here", binding.at]);
  for (let i = 0; i < args.length; i++) if (args[i].type === ERROR) return args[i];
  if (!binding && (text === "nonuniformEXT" || text === "debugPrintfEXT"))
    return untypedCall(c, builtinOverloads(text, undefined)[0], args, at);
  const callee = resolve(c, word, args, at);
  if (!callee) return invalid(at);
  const isBuiltin = "needs" in callee;
  for (let i = 0; i < args.length; i++) {
    const { type, direction } = callee.parameters[i];
    if (direction === "inout" || (isBuiltin && direction === "in")) refuseWriteOnly(c, args[i]);
    if (direction !== "out") args[i] = coerce(c, args[i], type, "the argument");
    if (direction !== "in") write(c, args[i], args[i].at);
    requireArithmetic(c, type, at);
    if (!isBuiltin) checkUserArgument(c, callee.parameters[i].flags, args[i]);
    else if (callee.parameters[i].role) checkRole(c, callee.name, callee.parameters[i], args[i]);
  }
  if (!isBuiltin) (c.current?.calls ?? c.globalCalls).set(callee, at);
  const node = new ExpressionNode(isBuiltin ? "builtin" : "call", callee.returnType, at, args);
  node.callee = callee;
  return finish(c, node);
}
