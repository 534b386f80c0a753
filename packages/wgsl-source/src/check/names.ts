import { builtinFunctions } from "../builtins/table.js";
import { ABANDON, quote } from "../report.js";
import type { Call, Declaration, Identifier } from "../syntax/tree.js";
import { predeclaredNames } from "../types/predeclared.js";
import type { Checker } from "./checker.js";

/** Gives up without a word on a use of a declaration whose own fault has been reported. */
export function usable<Used extends Declaration>(declaration: Used): Used {
  if (!declaration.usable) throw ABANDON;
  return declaration;
}

const DESCRIPTIONS: Readonly<Record<string, string>> = {
  var: "a variable",
  let: 'a "let" value',
  const: "a constant",
  override: "an override",
  alias: "a type",
  struct: "a type",
  generator: "a type",
};

export function describeKind(kind: string): string {
  return DESCRIPTIONS[kind] ?? `${kind.startsWith("a") ? "an" : "a"} ${kind}`;
}

/** Reports a name that is not declared, or is not of the `wanted` kind. */
export function refuseName(c: Checker, e: Identifier | Call, wanted: string, hint?: string): never {
  const { reporter } = c;
  const { name, declaration } = e;
  const at = { start: e.start, end: e.start + name.length };
  const kind = declaration?.kind ?? predeclaredNames().get(name)?.kind ?? (builtinFunctions().has(name) && "function");
  if (kind) {
    const notes = hint ? [reporter.note(at, hint)] : [];
    if (declaration) notes.push(reporter.note(declaration, "it is declared here"));
    reporter.fail(at, `${quote(name)} is ${describeKind(kind)}, not ${wanted}`, notes);
  }
  const outOfScope = c.locals.findLast((local) => local.name === name);
  const declared = [...c.locals.map((local) => local.name).reverse(), ...c.globals.keys()];
  const candidates = [
    ...declared,
    ...(e.kind === "call" ? builtinFunctions().keys() : []),
    ...predeclaredNames().keys(),
  ];
  const notes = outOfScope
    ? [reporter.note(outOfScope, "the scope of this declaration has ended")]
    : reporter.suggest(at, name, candidates);
  return reporter.fail(at, `${quote(name)} is not declared`, notes);
}
