// A function must not reach the same memory through two names if it writes through either.
import { quote } from "../report.js";
import type { Call, Expression, FunctionDeclaration, ValueDeclaration } from "../syntax/tree.js";
import { type Checker, type FunctionFacts, WRITE } from "./checker.js";

/** Records what the current function does to the memory of a reference or pointer. */
export function recordAccess(c: Checker, { root }: Expression, access: number): void {
  if (!root) return;
  if (root.space === "function") {
    if (access & WRITE) c.assigned.push(root);
    if (root.kind === "var") return;
  } else if (root.access === "read") return;
  const { accesses } = c.facts;
  accesses.set(root, (accesses.get(root) ?? 0) | access);
}

/** What a function and its callees do to a variable by its own name. Few variables are ever asked about. */
function reachedAccess(c: Checker, callee: FunctionFacts, variable: ValueDeclaration): number {
  const reached = c.reachedAccesses.get(variable) ?? [];
  c.reachedAccesses.set(variable, reached);
  while (reached.length <= callee.index) {
    const { accesses, callees } = c.factsInOrder[reached.length];
    reached.push(callees.reduce((access, { index }) => access | reached[index], accesses.get(variable) ?? 0));
  }
  return reached[callee.index];
}

export function checkAliasing(c: Checker, call: Call, fn: FunctionDeclaration, callee: FunctionFacts): void {
  const passed = new Map<ValueDeclaration, { access: number; argument: Expression }>();
  call.args.forEach((argument, i) => {
    const { root } = argument;
    if (argument.type.kind !== "pointer" || !root) return;
    const access = callee.accesses.get(fn.parameters[i]) ?? 0;
    recordAccess(c, argument, access);
    // Uniformity analysis takes every call to change what it is given a pointer to.
    if (root.space === "function") c.assigned.push(root);
    if (access === 0) return;

    const earlier = passed.get(root);
    const direct = root.isGlobal ? reachedAccess(c, callee, root) : 0;
    if (earlier && (earlier.access | access) & WRITE) {
      const message = `two arguments point into ${quote(root.name)}, and ${quote(fn.name)} writes through one of them`;
      c.reporter.error(argument, message, [c.reporter.note(earlier.argument, "this is the other")]);
    } else if (direct !== 0 && (direct | access) & WRITE) {
      const does = (what: number): string => (what & WRITE ? "writes" : "reads");
      const message = `${quote(fn.name)} ${does(access)} ${quote(root.name)} through this pointer, and also ${does(direct)} it by name`;
      c.reporter.error(argument, message);
    }
    passed.set(root, { access: access | (earlier?.access ?? 0), argument });
  });
}
