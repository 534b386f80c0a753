import { wgslLimits } from "../limits.js";
import { NOWHERE, type Reporter, recover } from "../report.js";
import { parseAttribute, parseAttributes, parseWords } from "./attributes.js";
import { parseExpression, parseType } from "./expressions.js";
import type { Spelling } from "./lexer.js";
import { Parser } from "./parser.js";
import { parseBody, parseValueDeclaration } from "./statements.js";
import {
  type AliasDeclaration,
  type AssertDeclaration,
  type Attribute,
  type Call,
  type Declaration,
  type FunctionDeclaration,
  type Identifier,
  type MemberDeclaration,
  NONE,
  newDeclaration,
  type StructDeclaration,
  type ValueDeclaration,
} from "./tree.js";

export interface ParsedModule {
  readonly directives: Attribute[];
  readonly declarations: Declaration[];
  /** For each declaration, the names in it that are left to resolve at module scope. */
  readonly references: (Identifier | Call)[][];
}

function parseName<Made extends Declaration | MemberDeclaration>(
  p: Parser,
  kind: Made["kind"],
  attributes: readonly Attribute[],
): Made {
  const { start } = p.token;
  return newDeclaration<Made>(kind, p.name().text, start, attributes, kind !== "member" && kind !== "parameter");
}

function parseStruct(p: Parser): StructDeclaration {
  const struct = parseName<StructDeclaration>(p, "struct", NONE);
  const members: MemberDeclaration[] = [];
  p.expect("{");
  p.blockDepth++;
  if (p.token.kind === "}") p.fail(struct, "a struct must have a member");
  do {
    const member = parseName<MemberDeclaration>(p, "member", parseAttributes(p));
    p.expect(":");
    member.typeExpression = parseType(p);
    members.push(member);
  } while (p.more("}"));
  p.blockDepth--;
  struct.members = members;
  return struct;
}

function parseFunction(p: Parser, attributes: readonly Attribute[]): FunctionDeclaration {
  const fn = parseName<FunctionDeclaration>(p, "function", attributes);
  const parameters: ValueDeclaration[] = [];
  const names: Spelling[] = [];
  p.expect("(");
  if (!p.accept(")")) {
    do {
      const own = parseAttributes(p);
      names.push(p.token.spelling as Spelling);
      const parameter = parseName<ValueDeclaration>(p, "parameter", own);
      p.expect(":");
      parameter.typeExpression = parseType(p);
      parameters.push(parameter);
    } while (p.more(")"));
  }
  fn.parameters = parameters;
  if (p.accept("->")) {
    fn.resultAttributes = parseAttributes(p);
    fn.typeExpression = parseType(p);
  }
  // The parameters are in scope only in the body, whose scope they share.
  const scope = p.openScope();
  for (let i = 0; i < names.length; i++) p.declare(names[i], parameters[i]);
  try {
    fn.body = parseBody(p);
  } finally {
    p.closeScope(scope);
  }
  return fn;
}

function parseDeclaration(p: Parser): Declaration {
  const attributes = parseAttributes(p);
  const { kind, start } = p.token;
  if (p.accept("fn")) return parseFunction(p, attributes);
  if (attributes.length > 0 && kind !== "var" && kind !== "override") {
    p.expected('"fn", "var" or "override" after attributes');
  }
  if (p.accept("struct")) return parseStruct(p);

  let declaration: Declaration;
  if (kind === "var" || kind === "const" || kind === "override")
    declaration = parseValueDeclaration(p, attributes, true);
  else if (p.accept("alias")) {
    declaration = parseName<AliasDeclaration>(p, "alias", NONE);
    p.expect("=");
    declaration.typeExpression = parseType(p);
  } else if (p.accept("const_assert")) {
    declaration = newDeclaration<AssertDeclaration>("assert", kind, start, NONE, true);
    declaration.initializer = parseExpression(p);
  } else {
    p.expected("a declaration", kind === "let" ? [p.reporter.note(p.token, 'outside functions, use "const"')] : []);
  }
  p.expect(";");
  return declaration;
}

function parseDirective(p: Parser): Attribute {
  const { kind, start } = p.token;
  if (kind === "diagnostic") {
    const directive = parseAttribute(p, start);
    p.expect(";");
    return directive;
  }
  p.advance();
  const words = parseWords(p, ";");
  return { name: kind, start, end: words[words.length - 1].end, args: NONE, words };
}

/** Goes past the rest of a faulty declaration that began at `start`. */
function skipDeclaration(p: Parser, start: number): void {
  for (let depth = p.blockDepth; p.token.kind !== "end"; ) {
    const { kind } = p.token;
    if ((kind === "fn" || kind === "struct") && p.token.start > start) break;
    p.advance();
    if (kind === "{") depth++;
    else if (kind === "}" ? --depth <= 0 : kind === ";" && depth === 0) break;
  }
  p.blockDepth = p.statementDepth = p.expressionDepth = 0;
}

/** Reports every syntax error that it can, and gives a module only if there was none. */
export function parseModule(text: string, reporter: Reporter): ParsedModule | undefined {
  if (text.length > wgslLimits.sourceLength) {
    reporter.error(NOWHERE, `a module may have at most ${wgslLimits.sourceLength} characters, not ${text.length}`);
    return undefined;
  }
  const zero = text.indexOf("\0");
  if (zero >= 0) {
    const at = { start: zero, end: zero + 1 };
    reporter.error(at, "WGSL must not contain a null character", [
      reporter.note(at, "if the file is UTF-16, save it as UTF-8"),
    ]);
    return undefined;
  }
  const p = new Parser(text, reporter);
  const module: ParsedModule = { directives: [], declarations: [], references: [] };
  for (let begun = false; p.token.kind !== "end"; ) {
    const { kind, start } = p.token;
    try {
      if (kind === "enable" || kind === "requires" || kind === "diagnostic") {
        const directive = parseDirective(p);
        if (begun) reporter.error(directive, `"${kind}" must come before all declarations`);
        module.directives.push(directive);
        continue;
      }
      begun = true;
      if (p.accept(";")) continue;
      p.references = [];
      module.declarations.push(parseDeclaration(p));
      module.references.push(p.references);
    } catch (thrown) {
      recover(thrown);
      skipDeclaration(p, start);
    }
  }
  return p.damaged ? undefined : module;
}
