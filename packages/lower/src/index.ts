export { type LowerAluOptions, lowerAlu } from "./alu/lower-alu.js";
export { lowerAluToScalar } from "./alu/to-scalar.js";
