export { createDiagnostic, type Diagnostic, formatContext, formatDiagnostics, type Severity } from "./diagnostics.js";
export {
  type GeneratedJavaScript,
  type GenerateOptions,
  generateJavaScript,
  generateTypeScript,
} from "./generate/module.js";
export { stringLiteral } from "./generate/syntax.js";
export { ASCII_LINE_BREAKS, type Position, SourceText, UNICODE_LINE_BREAKS } from "./lines.js";
export { nearestName } from "./nearest.js";
export { addLayoutEntry, MAX_GROUPS, mergeEntries, VISIBILITY } from "./reflection/entries.js";
export { findMember, type Place } from "./reflection/find.js";
export type {
  Binding,
  BindingKind,
  BindingSlot,
  DataLayout,
  EntryPoint,
  Feature,
  Immediate,
  LayoutEntry,
  LocatedValue,
  LooseUniform,
  Member,
  Named,
  NamedAttribute,
  NamedTexture,
  Override,
  Reflection,
  StorageFormat,
  Struct,
  VertexFormat,
  ViewDimension,
  WebGpuStage,
} from "./reflection/shape.js";
export { adoptStructs, arrayLayout, StructTable } from "./reflection/structs.js";
export { createSourceMap, type MappedSource, type Mapping, type SourceMap } from "./source-map.js";
