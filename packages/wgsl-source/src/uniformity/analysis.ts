// The specification's uniformity analysis: a call that needs all invocations at once fails if the graph of its function
// has a path from there to something that may differ between them. Callees are summarised before their callers.
import type { Diagnostic } from "@nir/source";
import type { Checker } from "../check/checker.js";
import { quote, type Reporter } from "../report.js";
import type { FunctionDeclaration, Span } from "../syntax/tree.js";
import { type Dependence, isSource, type Node, type Requirement, reach, type Summary } from "./graph.js";
import { SUBGROUP_SCOPE, WIDE_SCOPE } from "./scopes.js";
import { FunctionGraph, type Pass } from "./walk.js";

const MOST_STEPS_SHOWN = 6;

function describeStep({ role, name }: Node): string | undefined {
  switch (role) {
    case "condition":
      return "control flow depends on this condition";
    case "assignment":
      return `that depends on ${quote(name)}, which gets its value here`;
    case "input":
      return `the input ${quote(name)} may differ between invocations`;
    case "memory":
      return `${quote(name)} can be written, so reading it may give each invocation a different value`;
    case "result":
      return `the result of ${quote(name)} may differ between invocations`;
    case "written":
      return `what ${quote(name)} writes through a pointer may differ between invocations`;
    default:
      return undefined;
  }
}

function reportFailure(reporter: Reporter, { call, demand }: Requirement, source: Node): void {
  const { builtin, parameter, severity } = demand;
  let steps = source.origin ? [source.origin] : [];
  for (let node: Node | undefined = source; node; node = node.from) if (describeStep(node)) steps.push(node);
  steps.reverse();
  if (steps.length > MOST_STEPS_SHOWN)
    steps = [...steps.slice(0, MOST_STEPS_SHOWN / 2), ...steps.slice(-MOST_STEPS_SHOWN / 2)];
  const notes: Diagnostic[] = steps.map((node) => reporter.note(node.at as Span, describeStep(node) as string));
  if (call !== builtin) notes.unshift(reporter.note(call, `it is reached through this call of ${quote(call.name)}`));
  const message = parameter
    ? `the argument "${parameter}" of ${builtin.name} must be uniform`
    : `${builtin.name} must be called in uniform control flow`;
  reporter.report(severity, builtin, message, notes);
}

function isParameter({ role }: Node): boolean {
  return role === "parameter" || role === "contents";
}

function summarize(reporter: Reporter, pass: Pass, fn: FunctionDeclaration): Summary {
  const graph = new FunctionGraph(pass, fn);
  const summary: Summary = { demands: [], result: undefined, written: new Map() };
  // All requirements share one search, gravest first, so that each cause is reported once and at its worst.
  let search = 1;
  for (const severity of ["error", "warning", "info"]) {
    for (const requirement of graph.requirements) {
      const { demand } = requirement;
      if (demand.severity !== severity) continue;
      const reached = reach(requirement.node, search);
      const source = reached.find(isSource);
      if (source) reportFailure(reporter, requirement, source);
      for (const node of reached) if (node === graph.start || isParameter(node)) summary.demands.push({ node, demand });
    }
  }
  if (fn.settings.stage) return summary;

  const dependenceOf = (node: Node): Dependence => {
    const reached = reach(node, ++search);
    return { source: reached.find(isSource), parameters: reached.filter(isParameter) };
  };
  if (fn.typeExpression) summary.result = dependenceOf(graph.result);
  for (const [parameter, node] of graph.written)
    summary.written.set(fn.parameters.indexOf(parameter), dependenceOf(node));
  return summary;
}

export function checkUniformity(c: Checker): void {
  const functions = c.factsInOrder;
  for (const scope of [WIDE_SCOPE, SUBGROUP_SCOPE]) {
    // Only the functions that ask for uniformity matter, and those that they call.
    const needed = functions.map((facts) => facts.complete && (facts.scopes & scope) !== 0);
    if (!needed.includes(true)) continue;
    for (let i = functions.length - 1; i >= 0; i--)
      if (needed[i]) for (const callee of functions[i].callees) needed[callee.index] = true;
    const pass: Pass = { scope, hasSubgroupScope: c.supports("subgroup_uniformity"), summaries: new Map() };
    for (const [fn, { index }] of c.functions)
      if (needed[index]) pass.summaries.set(fn, summarize(c.reporter, pass, fn));
  }
}
