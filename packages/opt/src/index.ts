export { optAlgebraic, optConstantFolding, optCopyProp } from "./algebra/passes.js";
