// Declarations of functions, and the rules for calls among them.
import { MODERN } from "../language/dialect.js";
import { builtinOverloads, functionTable } from "../language/functions.js";
import { MEMORY, NONUNIFORM, PRECISE, PRECISION, Qualifier } from "../language/keywords.js";
import { ERROR, Holds, sameType, type Type, typeName, VOID, withoutArrays } from "../language/types.js";
import { glslLimits } from "../limits.js";
import type { Word } from "../preprocess/words.js";
import { takesExactly } from "./calls.js";
import type { Checker } from "./checker.js";
import { arraySizes } from "./expressions.js";
import { requireArithmetic } from "./nodes.js";
import { type Qualifiers, readQualifiers, restrict, withPrecision } from "./qualifiers.js";
import { GLOBAL } from "./scopes.js";

import { hasOpenSize, makeVariable, typeSpecifier } from "./structs.js";
import type { Statement, UserFunction, Variable } from "./tree.js";

const OF_RESULTS: number = PRECISION | PRECISE | NONUNIFORM;

/** Reads statements in braces. Only a declaration outside functions is given one, since only it can have a body. */
export type BodyReader = (c: Checker, out: Statement[]) => void;

function parameter(c: Checker, words: (Word | undefined)[]): Variable {
  const qualifiers = readQualifiers(c);
  const { flags } = qualifiers;
  if (c.kind === "struct") c.error(c.at, "a struct cannot be defined here");
  const base = typeSpecifier(c);
  const word = c.sees("name") ? c.advance() : undefined;
  const at = c.previousAt;
  const variable = makeVariable(c, word?.text ?? "", word ? arraySizes(c, base) : base, "parameter", qualifiers, at);
  const { type } = variable;
  const { kind, opaque } = withoutArrays(type);
  const memory = kind === "reference" || opaque?.usage === "storage" ? MEMORY : 0;
  restrict(
    c,
    qualifiers,
    OF_RESULTS | Qualifier.const | Qualifier.in | Qualifier.out | memory,
    "other",
    "this parameter",
  );
  if (flags & Qualifier.out) {
    variable.direction = flags & Qualifier.in ? "inout" : "out";
    if (type.holds & Holds.opaque) c.error(at, `${typeName(type)} cannot be an "${variable.direction}" parameter`);
  }
  if (hasOpenSize(type)) c.error(at, "an array that is a parameter needs a size");
  requireArithmetic(c, type, at);
  words.push(word);
  return variable;
}

function checkAgainstBuiltins(c: Checker, { name, parameters, at }: UserFunction): void {
  const { dialect } = c;
  if (!dialect.es) return;
  const rivals =
    dialect.version > 100
      ? functionTable().get(name)
      : builtinOverloads(name, parameters[0]?.type).filter((builtin) => takesExactly(builtin, parameters));
  if (rivals?.some(({ needs }) => dialect.has(needs)))
    c.error(at, `"${name}" is a built-in function, which ${dialect.name} does not let a shader declare`);
}

function checkAgainstEarlier(c: Checker, declared: UserFunction, earlier: UserFunction, hasBody: boolean): void {
  const { name, at, parameters } = declared;
  const compared = Qualifier.out | Qualifier.const | (c.dialect.es ? PRECISION : 0);
  const differs = (own: Variable, i: number): boolean =>
    own.direction !== earlier.parameters[i].direction || ((own.flags ^ earlier.parameters[i].flags) & compared) !== 0;
  let fault: string | undefined;
  if (!sameType(declared.returnType, earlier.returnType) || (declared.flags ^ earlier.flags) & compared)
    fault = "is already declared with another result";
  else if (parameters.some(differs)) fault = "is already declared with other qualifiers on its parameters";
  else if (hasBody && earlier.body) fault = "is already defined";
  else if (!hasBody && !earlier.body && c.dialect.version === 100) fault = "is already declared";
  if (fault) c.error(at, `"${name}" ${fault}`, ["the first declaration is here", earlier.at]);
}

function define(c: Checker, defined: UserFunction, words: readonly (Word | undefined)[], readBody: BodyReader): void {
  const { scopes } = c;
  const body: Statement[] = [];
  const errors = c.report.errorCount;
  defined.body = body;
  c.current = defined;
  c.hasReturned = false;
  scopes.enter();
  words.forEach((word, i) => {
    if (word) c.declare(word, defined.parameters[i].at).variable = defined.parameters[i];
  });
  // Only in ES 1.00 can a local variable hide a parameter.
  if (c.dialect.version === 100) scopes.enter();
  readBody(c, body);
  while (scopes.level > GLOBAL) scopes.leave();
  c.current = undefined;
  if (!c.hasReturned && defined.returnType !== VOID && c.report.errorCount === errors)
    c.error(defined.at, `"${defined.name}" never returns a value`);
}

/** Reads a function from the bracket after its name. */
export function declareFunction(
  c: Checker,
  qualifiers: Qualifiers,
  returnType: Type,
  word: Word,
  readBody?: BodyReader,
): void {
  const at = c.previousAt;
  const name = word.text;
  const words: (Word | undefined)[] = [];
  const parameters: Variable[] = [];
  c.advance();
  if (c.word.type === VOID && c.peek() === ")") c.advance();
  else if (c.kind !== ")") {
    do parameters.push(parameter(c, words));
    while (c.accept(","));
  }
  if (!c.accept(")")) c.expected('"," or ")"');
  const hasBody = c.sees("{");
  if (!readBody && (hasBody || c.dialect.es)) c.abandon(at, "a function cannot be declared in another");

  restrict(c, qualifiers, OF_RESULTS, "other", "the result of a function");
  const { holds } = returnType;
  if (holds & Holds.opaque || hasOpenSize(returnType) || (returnType !== VOID && withoutArrays(returnType) === VOID))
    c.error(at, `a function cannot return ${typeName(returnType)}`);
  else if (holds & Holds.array) c.require(MODERN, at, "returning an array");
  if (name === "main" && (parameters.length > 0 || (returnType !== VOID && returnType !== ERROR)))
    c.error(at, '"main" must be declared as "void main()"');
  const flags = withPrecision(c, qualifiers.flags, returnType, at);
  const declared: UserFunction = { name, at, returnType, flags, parameters, body: undefined, calls: new Map() };
  checkAgainstBuiltins(c, declared);

  const binding = word.binding?.functions
    ? word.binding
    : word.binding
      ? c.declare(word, at)
      : c.scopes.bind(word, at, GLOBAL);
  c.checkName(word, at);
  binding.functions ??= [];
  const earlier = binding.functions.find((other) => takesExactly(other, parameters));
  if (earlier) checkAgainstEarlier(c, declared, earlier, hasBody);
  else {
    if (binding.functions.push(declared) > glslLimits.overloads)
      c.report.exceed(at, `"${name}" has too many overloads`, glslLimits.overloads);
    c.functions.push(declared);
  }
  if (!hasBody) {
    c.expectSemicolon();
    return;
  }
  const defined = earlier && !earlier.body ? earlier : declared;
  defined.parameters = parameters;
  define(c, defined, words, readBody!);
}

/** Adds to `order` what some calls lead to, callees first, and reports recursion. */
export function walkCalls(c: Checker, calls: ReadonlyMap<UserFunction, number>, order: Set<UserFunction>): void {
  const open = new Set<UserFunction>();
  const stack: [UserFunction | undefined, Iterator<[UserFunction, number], undefined>][] = [
    [undefined, calls.entries()],
  ];
  while (stack.length > 0) {
    const [caller, remaining] = stack[stack.length - 1];
    const next = remaining.next().value;
    if (!next) {
      stack.pop();
      if (caller) order.add(caller);
    } else if (!order.has(next[0])) {
      const [callee, at] = next;
      if (open.has(callee)) c.error(at, `this call of "${callee.name}" is recursive, which GLSL does not allow`);
      else stack.push([callee, callee.calls.entries()]);
      open.add(callee);
    }
  }
}
