export { createDiagnostic, type Diagnostic, formatContext, formatDiagnostics, type Severity } from "./diagnostics.js";
export { ASCII_LINE_BREAKS, type Position, SourceText, UNICODE_LINE_BREAKS } from "./lines.js";
export { nearestName } from "./nearest.js";
