export { applyLinked, applyPass, build, find, opsOf, sink } from "./apply.js";
export { checkReferenceCase, type ReferenceCase, referenceCases } from "./reference.js";
