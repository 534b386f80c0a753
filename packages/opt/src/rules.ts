// The rewrite rules as data, for the tool that proves them. This entry may change in any release.
export { instantiateRule, type RuleInstance } from "./algebra/instantiate.js";
export * from "./algebra/rule.js";
export { allRules } from "./algebra/rules/index.js";
