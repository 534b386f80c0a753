export { type Diagnostic, formatDiagnostics, type Reflection, type Severity, type SourceMap } from "@nir/source";
export type { Overload, Parameter } from "./builtins/signatures.js";
export type { DeviceLimits, PipelineOptions } from "./check/pipeline.js";
export { evaluateOverrides, type WgslConstants } from "./constants/overrides.js";
export type { ScalarValue, Value } from "./constants/values.js";
export { WgslError } from "./error.js";
export { wgslLimits } from "./limits.js";
export { type MinifiedWgsl, type MinifyWgslOptions, minifyWgsl } from "./minify/minify.js";
export { type ReflectWgslOptions, reflectWgsl } from "./reflect/reflect.js";
export type {
  AliasDeclaration,
  ArithmeticOperator,
  AssertDeclaration,
  Assign,
  Attribute,
  Binary,
  BinaryOperator,
  Block,
  Call,
  CallStatement,
  Clause,
  ComparisonOperator,
  Declaration,
  Declare,
  EntryPoint,
  Evaluate,
  Expression,
  FunctionDeclaration,
  Identifier,
  If,
  IndexAccess,
  Jump,
  Literal,
  Loop,
  MemberAccess,
  MemberDeclaration,
  Phase,
  Return,
  Settings,
  ShaderStage,
  Span,
  Statement,
  StructDeclaration,
  Switch,
  Unary,
  UnaryOperator,
  Update,
  ValueDeclaration,
  WgslModule,
  Word,
} from "./syntax/tree.js";
export { BREAK, CONST, CONTINUE, NEXT, OVERRIDE, RETURN, RUNTIME } from "./syntax/tree.js";
export type { Access, AddressSpace, Member, Texture, Type } from "./types/types.js";
export { type CheckedWgsl, checkWgsl, validateWgsl, type WgslOptions } from "./validate.js";
