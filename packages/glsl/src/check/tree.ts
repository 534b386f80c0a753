// The checked tree. Every expression has its type, every conversion is a node, every name is resolved and what is
// constant is folded. Each `at` is a place that `CheckedShader.origin` turns into a file, line and column.
import type { SourceLocation } from "@nir/core";
import type { Diagnostic } from "@nir/source";
import type { Scalar } from "../language/arithmetic.js";
import type { Dialect } from "../language/dialect.js";
import type { Packing } from "../language/layout.js";
import type { Builtin, Direction } from "../language/signatures.js";
import type { Type } from "../language/types.js";

/**
 * A constant: the components of a scalar, vector or matrix, column after column, or the values of the elements of an
 * array or the members of a struct. Outside WebGL a 32-bit float is rounded only when it is stored, as by glslang.
 */
export type Value = readonly Scalar[] | readonly Value[];

/** What `layout(...)` says. An identifier that takes no number is 1. */
export interface Layout {
  location?: number;
  component?: number;
  index?: number;
  set?: number;
  binding?: number;
  offset?: number;
  align?: number;
  input_attachment_index?: number;
  constant_id?: number;
  push_constant?: number;
  buffer_reference?: number;
  buffer_reference_align?: number;
  origin_upper_left?: number;
  pixel_center_integer?: number;
  early_fragment_tests?: number;
  local_size_x?: number;
  local_size_y?: number;
  local_size_z?: number;
  local_size_x_id?: number;
  local_size_y_id?: number;
  local_size_z_id?: number;
  packing?: Packing;
  matrix?: "row_major" | "column_major";
  /** As GLSL spells it, such as `rgba8` or `r32ui`. */
  format?: string;
  depth?: "depth_any" | "depth_greater" | "depth_less" | "depth_unchanged";
}

export const NO_LAYOUT: Readonly<Layout> = {};

/** `attribute` and `varying` are `in` or `out`. A `const` variable in a tree is a specialisation constant. */
export type Storage =
  | "local"
  | "parameter"
  | "member"
  | "global"
  | "const"
  | "in"
  | "out"
  | "uniform"
  | "buffer"
  | "push_constant"
  | "shared";

/** A variable, a parameter, or a member of a struct or a block. */
export class Variable {
  /** Bits of `Qualifier`. In ES the default precision is among them, and a block's member has those of its block. */
  flags = 0;
  layout: Readonly<Layout> = NO_LAYOUT;
  /** Of a parameter. */
  direction: Direction = "in";
  /** Has the variable's type. */
  initializer: Expression | undefined = undefined;
  isBuiltin = false;
  /** Named by an expression anywhere, whether or not that can run. */
  isUsed = false;
  /** Assigned to, or passed to an `out` parameter or an atomic, wholly or in part. The initialiser does not count. */
  isWritten = false;
  /** It, or a part of it, has an index that is not constant. */
  isIndexed = false;

  constructor(
    /** Empty for a parameter or a block that has none. */
    readonly name: string,
    public type: Type,
    readonly storage: Storage,
    readonly at: number,
  ) {}
}

export interface UserFunction {
  readonly name: string;
  readonly at: number;
  readonly returnType: Type;
  /** The bits of `Qualifier` that its result has. */
  readonly flags: number;
  parameters: readonly Variable[];
  body: readonly Statement[] | undefined;
  /** The functions that it calls, each with the place of one call. */
  readonly calls: Map<UserFunction, number>;
}

interface Node<Kind extends string> {
  readonly kind: Kind;
  readonly type: Type;
  readonly at: number;
  /** The operands, in the order in which they are evaluated. */
  readonly args: readonly Expression[];
  /** On any node but a constant, it marks a specialisation expression, and is its value by default. */
  readonly value: Value | undefined;
  /** The levels of operands below it. */
  readonly height: number;
}

export interface ConstantExpression extends Node<"constant"> {
  readonly value: Value;
  /** The `const` variable that was named, if one was. */
  readonly variable: Variable | undefined;
}

export interface VariableExpression extends Node<"variable"> {
  readonly variable: Variable;
}

/** A member of `args[0]`, which is a struct, a block, or a reference to a block. */
export interface MemberExpression extends Node<"member"> {
  readonly index: number;
}

/** Components of the vector or scalar `args[0]`. A constant index into a vector is one too. */
export interface SwizzleExpression extends Node<"swizzle"> {
  readonly components: readonly number[];
}

/**
 * - `unary`: `-`, `!` or `~`.
 * - `binary`: any operator. The operands have one scalar type, except for a shift, but a scalar may meet a vector or
 *   a matrix. `*` is the linear product where a matrix meets a matrix or a vector. `==` and `!=` compare whole values.
 * - `assign`: `op` is empty, or the binary operator that is applied first. The result is the value stored.
 * - `prefix`, `postfix`: `op` is `+` for `++` and `-` for `--`.
 * - `string`: `op` is the text of the format of `debugPrintfEXT`.
 */
export interface OperatorExpression extends Node<"unary" | "binary" | "assign" | "prefix" | "postfix" | "string"> {
  readonly op: string;
}

/**
 * - `index`: an array, matrix or vector, and an integer.
 * - `length`: of a run-time array.
 * - `select`: a condition and two branches, of which one is evaluated.
 * - `sequence`: the comma.
 * - `convert`: to the same shape with another scalar, or between a reference and `uint64_t`, `uvec2` or a reference.
 * - `construct`: an array or a struct from its parts, or a combined sampler from a texture and a sampler. For a
 *   numeric type, the operands have its scalar. One scalar fills a vector or a diagonal, and one matrix is resized to
 *   a matrix; otherwise components are taken in order, and the last operand may have some to spare.
 * - `nonuniform`: `nonuniformEXT(args[0])`.
 */
export type PlainExpression = Node<"index" | "length" | "select" | "sequence" | "convert" | "construct" | "nonuniform">;

/** The argument of an `out` parameter is a place, whose scalar may differ: the result is converted as it is stored. */
export interface CallExpression extends Node<"call"> {
  readonly callee: UserFunction;
}

/** `debugPrintfEXT` alone has more arguments than parameters. */
export interface BuiltinExpression extends Node<"builtin"> {
  readonly callee: Builtin;
}

export type Expression =
  | ConstantExpression
  | VariableExpression
  | MemberExpression
  | SwizzleExpression
  | OperatorExpression
  | PlainExpression
  | CallExpression
  | BuiltinExpression;

export interface SwitchCase {
  /** With the selector's type. */
  readonly labels: Scalar[];
  isDefault: boolean;
  /** Unless it jumps, it runs on into the next case. */
  readonly body: Statement[];
}

export type Hint = "unroll" | "dont_unroll" | "flatten" | "dont_flatten";

/** Names are resolved, so braces leave no trace. Statements may follow a jump. */
export type Statement = { readonly at: number } & (
  | { readonly kind: "expression"; readonly expression: Expression }
  /** A local variable starts here, with its initialiser if it has one. */
  | { readonly kind: "declare"; readonly variable: Variable }
  | {
      readonly kind: "if";
      readonly expression: Expression;
      readonly body: readonly Statement[];
      readonly otherwise: readonly Statement[];
      readonly hint: Hint | undefined;
    }
  /** `expression` is the condition. The first part of a `for` comes before the loop, as statements of its own. */
  | {
      readonly kind: "while" | "do";
      readonly expression: Expression | undefined;
      readonly body: readonly Statement[];
      readonly step: Expression | undefined;
      readonly hint: Hint | undefined;
    }
  | {
      readonly kind: "switch";
      readonly expression: Expression;
      readonly cases: readonly SwitchCase[];
      readonly hint: Hint | undefined;
    }
  | { readonly kind: "return"; readonly expression: Expression | undefined }
  | { readonly kind: "break" | "continue" | "discard" | "demote" | "terminateInvocation" }
);

export interface CheckedShader {
  readonly dialect: Dialect;
  /**
   * The variables outside functions and all specialisation constants, in order. A built-in variable is there once it
   * has been used or declared. The initialisers of `global` variables run in this order, before `main`.
   */
  readonly variables: readonly Variable[];
  /** A valid compilation unit may have none. */
  readonly main: UserFunction | undefined;
  /** Three `uint`s, each a constant or a specialisation constant. */
  readonly workgroupSize: readonly Expression[];
  readonly earlyFragmentTests: boolean;
  /** Whether `gl_PerVertex` is declared anew. It then has only the members that are in `variables`. */
  readonly perVertex: boolean;
  readonly warnings: readonly Diagnostic[];
  origin(at: number): SourceLocation;
  /** Throws a `GlslError` that shows the source at a place. */
  refuse(kind: "input" | "unsupported", at: number, message: string, note?: string): never;
}
