import { quote } from "../report.js";
import type { ParsedModule } from "../syntax/module.js";
import { reportRedeclared } from "../syntax/parser.js";
import type { Declaration } from "../syntax/tree.js";
import type { Checker } from "./checker.js";

/** Resolves the names that are not local, and lists what each declaration uses. */
export function resolveGlobals(c: Checker, { declarations, references }: ParsedModule): void {
  const { globals } = c;
  for (const declaration of declarations) {
    if (declaration.kind === "assert") continue;
    const first = globals.get(declaration.name);
    if (first) reportRedeclared(c.reporter, declaration, first);
    else globals.set(declaration.name, declaration);
  }
  for (let i = 0; i < declarations.length; i++) {
    const uses: Declaration[] = [];
    const names = references[i];
    for (let j = 0; j < names.length; j++) {
      const used = globals.get(names[j].name);
      if (used === undefined) continue;
      names[j].declaration = used;
      if (used.mark !== i + 1) uses.push(used);
      used.mark = i + 1;
    }
    declarations[i].uses = uses;
  }
}

/**
 * The roots and all that they use, each after what it uses. `onCycle` is given the path to a declaration that uses
 * an earlier one of that path. It does not recurse, since a chain of calls can be as long as the module.
 */
export function inOrderOfUse(
  roots: readonly Declaration[],
  onCycle?: (path: readonly Declaration[], used: Declaration) => void,
): Declaration[] {
  const ordered: Declaration[] = [];
  const finished = new Map<Declaration, boolean>();
  const path: Declaration[] = [];
  const next: number[] = [];
  const enter = (declaration: Declaration): void => {
    const state = finished.get(declaration);
    if (state === false) onCycle?.(path, declaration);
    if (state !== undefined) return;
    finished.set(declaration, false);
    path.push(declaration);
    next.push(0);
  };
  for (const root of roots) {
    for (enter(root); path.length > 0; ) {
      const top = path.length - 1;
      const declaration = path[top];
      if (next[top] < declaration.uses.length) enter(declaration.uses[next[top]++]);
      else {
        finished.set(declaration, true);
        ordered.push(declaration);
        path.pop();
        next.pop();
      }
    }
  }
  return ordered;
}

export function reportCycle({ reporter }: Checker, path: readonly Declaration[], used: Declaration): void {
  const cycle = path.slice(path.lastIndexOf(used));
  const notes = cycle
    .slice(0, 8)
    .map((step, i) => reporter.note(step, `${quote(step.name)} uses ${quote((cycle[i + 1] ?? used).name)}`));
  reporter.error(
    used,
    `${quote(used.name)} depends on itself, and WGSL has no recursion`,
    cycle.length > 1 ? notes : [],
  );
}
