// The parser builds this tree and resolves its names; the checker fills in the rest.
// All expressions have one run-time shape, and so have all statements, which keeps the code that walks them monomorphic.
import type { Severity, SourceText } from "@nir/source";
import type { Overload } from "../builtins/signatures.js";
import type { Value } from "../constants/values.js";
import { type Access, type AddressSpace, type Type, VOID } from "../types/types.js";

/** Offsets into the source, in UTF-16 code units. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** When a value becomes known. A later phase is a greater number. */
export type Phase = typeof CONST | typeof OVERRIDE | typeof RUNTIME;
export const CONST = 0;
export const OVERRIDE = 1;
export const RUNTIME = 2;

export type UnaryOperator = "-" | "!" | "~" | "*" | "&";
export type ArithmeticOperator = "+" | "-" | "*" | "/" | "%";
export type ComparisonOperator = "==" | "!=" | "<" | "<=" | ">" | ">=";
export type BinaryOperator = ArithmeticOperator | ComparisonOperator | "&" | "|" | "^" | "<<" | ">>" | "&&" | "||";

/** Parentheses leave no node, and are no part of the span of what they enclose. */
interface ExpressionBase extends Span {
  /** The type that its user sees: never a reference, and already converted if it was abstract. */
  type: Type;
  /** The type before an automatic conversion. */
  naturalType: Type;
  phase: Phase;
  /** Its value as `type`, if that is known without overrides. Its operands may then be abstract or unevaluated. */
  value: Value | undefined;
  /** It names memory that holds a `type`. A swizzle of several components of a reference is one too. */
  isReference: boolean;
  /** The memory of this reference is read here. Not set on a reference that is only indexed, written or pointed to. */
  load: boolean;
  /** For a reference or a pointer: the variable or pointer parameter that it leads into, seen through any `let`. */
  root: ValueDeclaration | undefined;
}

export interface Literal extends ExpressionBase {
  readonly kind: "literal";
}

/** A use of a name: of a value, or of a type or enumerant. One that names a type has that as its `type`. */
export interface Identifier extends ExpressionBase {
  readonly kind: "identifier";
  readonly name: string;
  readonly templateArgs: readonly Expression[];
  /** Undefined for what is predeclared. */
  declaration: Declaration | undefined;
}

/** A call of a built-in function if it has a `builtin`, of a user's if `declaration` is one, and else a constructor. */
export interface Call extends Omit<Identifier, "kind"> {
  readonly kind: "call";
  readonly args: readonly Expression[];
  builtin: Overload | undefined;
  /** For a built-in function that needs uniform control flow: what a failure is here, under the diagnostic filters. */
  severity: Severity | "off" | undefined;
}

/** A member of a struct, or a swizzle. The base may be a pointer. The name ends where the expression ends. */
export interface MemberAccess extends ExpressionBase {
  readonly kind: "member";
  readonly base: Expression;
  readonly name: string;
  /** The index of the member, or those of the vector's components. */
  indices: readonly number[];
}

/** The base may be a pointer. */
export interface IndexAccess extends ExpressionBase {
  readonly kind: "index";
  readonly base: Expression;
  readonly index: Expression;
}

export interface Unary extends ExpressionBase {
  readonly kind: "unary";
  readonly op: UnaryOperator;
  readonly base: Expression;
}

export interface Binary extends ExpressionBase {
  readonly kind: "binary";
  readonly op: BinaryOperator;
  readonly left: Expression;
  readonly right: Expression;
}

export type Expression = Literal | Identifier | Call | MemberAccess | IndexAccess | Unary | Binary;

/** `@name(args)`, or a directive. Those that take bare names, such as `@builtin` and `enable`, have `words` instead. */
export interface Attribute extends Span {
  readonly name: string;
  readonly args: readonly Expression[];
  readonly words: readonly Word[];
}

/** A name that refers to no declaration. That of a diagnostic rule may have a dot in it. */
export interface Word extends Span {
  readonly text: string;
}

export type ShaderStage = "vertex" | "fragment" | "compute";

/** What the attributes of a declaration come to. What was not written is absent. */
export interface Settings {
  group?: number;
  binding?: number;
  id?: number;
  align?: number;
  size?: number;
  location?: number;
  blendSrc?: number;
  builtin?: string;
  depthMode?: "less" | "greater";
  interpolation?: "perspective" | "linear" | "flat";
  sampling?: "center" | "centroid" | "sample" | "first" | "either";
  invariant?: true;
  stage?: ShaderStage;
  /** One to three expressions, each of which has a value unless it depends on an override. */
  workgroupSize?: readonly Expression[];
  subgroupSize?: Expression;
  mustUse?: true;
}

/** The ways in which control can leave a statement. A behaviour is a union of these bits. */
export const NEXT = 1;
export const BREAK = 2;
export const CONTINUE = 4;
export const RETURN = 8;

interface StatementBase {
  readonly start: number;
  end: number;
  /** Only ever `@diagnostic`. */
  readonly attributes: readonly Attribute[];
  behavior: number;
}

export interface Block extends StatementBase {
  readonly kind: "block";
  statements: Statement[];
}

export interface Declare extends StatementBase {
  readonly kind: "declare";
  declaration: ValueDeclaration;
}

export interface Assign extends StatementBase {
  readonly kind: "assign";
  target: Expression;
  expression: Expression;
}

/** `a += b` is held as `a + b`, whose `left` is the target, to be evaluated once. `a++` is `a + 1`. */
export interface Update extends StatementBase {
  readonly kind: "compound" | "increment";
  expression: Binary;
}

export interface Evaluate extends StatementBase {
  readonly kind: "phony" | "assert" | "break-if";
  expression: Expression;
}

export interface CallStatement extends StatementBase {
  readonly kind: "call";
  expression: Call;
}

export interface Return extends StatementBase {
  readonly kind: "return";
  expression: Expression | undefined;
}

export interface Jump extends StatementBase {
  readonly kind: "break" | "continue" | "discard";
}

export interface If extends StatementBase {
  readonly kind: "if";
  expression: Expression;
  body: Block;
  otherwise: If | Block | undefined;
}

export interface Clause {
  readonly selectors: readonly Expression[];
  readonly isDefault: boolean;
  readonly body: Block;
}

export interface Switch extends StatementBase {
  readonly kind: "switch";
  expression: Expression;
  /** Has no statements; it holds the span and attributes of the braces. */
  body: Block;
  clauses: readonly Clause[];
}

export interface Loop extends StatementBase {
  readonly kind: "loop" | "for" | "while";
  initializer: Statement | undefined;
  /** The condition. */
  expression: Expression | undefined;
  body: Block;
  /** The update of a `for`, or the `continuing` block of a `loop`, which sees the declarations of the body. */
  continuing: Statement | undefined;
  /** The local variables and pointer parameters whose contents an iteration may change, with repeats. */
  assigned: readonly ValueDeclaration[];
}

export type Statement =
  Block | Declare | Assign | Update | Evaluate | CallStatement | Return | Jump | If | Switch | Loop;

/** Its span is that of its name, or of the keyword of a `const_assert`. */
interface DeclarationBase extends Span {
  readonly name: string;
  readonly attributes: readonly Attribute[];
  readonly isGlobal: boolean;
  settings: Settings;
  /** As written: the type of a value, the target of an alias, or a function's result. */
  typeExpression: Identifier | undefined;
  /** For a variable, the type of its contents. For a function, that of its result, or `VOID`. */
  type: Type;
  /** For one at module scope: the others that it names, each once. */
  uses: readonly Declaration[];
  /** @internal Its uses can be checked. */
  usable: boolean;
  /** @internal What waits for the values of overrides. */
  lateChecks: LateCheck[] | undefined;
  /** @internal For whichever pass is running. */
  mark: number;
}

/** @internal An expression to evaluate when a pipeline is made, and what to complain of in its value. */
export interface LateCheck {
  readonly expression: Expression;
  readonly complaint?: (value: number) => string | undefined;
}

export interface ValueDeclaration extends DeclarationBase {
  readonly kind: "var" | "let" | "const" | "override" | "parameter";
  /** The address space and access mode of a variable, as written. */
  templateArgs: readonly Expression[];
  initializer: Expression | undefined;
  /** Of a variable, or of what a pointer parameter points to. */
  space: AddressSpace | undefined;
  access: Access | undefined;
  /** @internal For a `let` that holds a pointer: it is to all of a variable. */
  isWholeView: boolean;
}

export interface AliasDeclaration extends DeclarationBase {
  readonly kind: "alias";
}

export interface AssertDeclaration extends DeclarationBase {
  readonly kind: "assert";
  /** The condition. */
  initializer: Expression;
}

export interface MemberDeclaration extends DeclarationBase {
  readonly kind: "member";
}

export interface StructDeclaration extends DeclarationBase {
  readonly kind: "struct";
  members: readonly MemberDeclaration[];
}

export interface FunctionDeclaration extends DeclarationBase {
  readonly kind: "function";
  parameters: readonly ValueDeclaration[];
  resultAttributes: readonly Attribute[];
  resultSettings: Settings;
  body: Block;
}

export type Declaration =
  ValueDeclaration | AliasDeclaration | AssertDeclaration | StructDeclaration | FunctionDeclaration;

export interface EntryPoint {
  readonly declaration: FunctionDeclaration;
  readonly stage: ShaderStage;
  /** Every declaration at module scope that it statically uses, itself included, each after those that it uses. */
  readonly uses: readonly Declaration[];
}

export interface WgslModule {
  readonly source: SourceText;
  /** `enable`, `requires` and `diagnostic`, as written. */
  readonly directives: readonly Attribute[];
  /** The extensions that are enabled, with those that they imply. */
  readonly enabled: ReadonlySet<string>;
  /** In the order of the source. */
  readonly declarations: readonly Declaration[];
  /** The same, each after those that it uses. */
  readonly ordered: readonly Declaration[];
  readonly entryPoints: readonly EntryPoint[];
}

export const NONE: readonly never[] = [];
export const NO_SETTINGS: Settings = {};

type Fields<Union> = Union extends unknown ? keyof Union : never;
/** A node under construction, with the fields of every kind. */
type Blank<Union> = Record<Fields<Union>, unknown>;

export function newExpression(kind: Expression["kind"], start: number, end: number): Blank<Expression> {
  return {
    kind,
    start,
    end,
    type: VOID,
    naturalType: VOID,
    phase: CONST,
    value: undefined,
    isReference: false,
    load: false,
    root: undefined,
    name: "",
    templateArgs: NONE,
    declaration: undefined,
    args: NONE,
    builtin: undefined,
    severity: undefined,
    base: undefined,
    index: undefined,
    indices: NONE,
    op: "",
    left: undefined,
    right: undefined,
  };
}

export function newStatement<Made extends Statement>(
  kind: Made["kind"],
  start: number,
  attributes: readonly Attribute[] = NONE,
): Made {
  const blank: Blank<Statement> = {
    kind,
    start,
    end: start,
    attributes,
    behavior: NEXT,
    statements: NONE,
    declaration: undefined,
    target: undefined,
    expression: undefined,
    body: undefined,
    otherwise: undefined,
    clauses: NONE,
    initializer: undefined,
    continuing: undefined,
    assigned: NONE,
  };
  return blank as unknown as Made;
}

export function newDeclaration<Made extends Declaration | MemberDeclaration>(
  kind: Made["kind"],
  name: string,
  start: number,
  attributes: readonly Attribute[],
  isGlobal: boolean,
): Made {
  const blank: Blank<Declaration> = {
    kind,
    name,
    start,
    end: start + name.length,
    attributes,
    isGlobal,
    settings: NO_SETTINGS,
    typeExpression: undefined,
    type: VOID,
    uses: NONE,
    usable: false,
    lateChecks: undefined,
    mark: 0,
    templateArgs: NONE,
    initializer: undefined,
    space: undefined,
    access: undefined,
    isWholeView: false,
    members: NONE,
    parameters: NONE,
    resultAttributes: NONE,
    resultSettings: NO_SETTINGS,
    body: undefined,
  };
  return blank as unknown as Made;
}
