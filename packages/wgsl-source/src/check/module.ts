import type { Diagnostic } from "@nir/source";
import { ENABLE_EXTENSIONS, LANGUAGE_EXTENSIONS } from "../extensions.js";
import { quote } from "../report.js";
import type { ParsedModule } from "../syntax/module.js";
import type { Attribute, Declaration, EntryPoint, WgslModule } from "../syntax/tree.js";
import { checkUniformity } from "../uniformity/analysis.js";
import { applyFilters } from "./attributes.js";
import { type Checker, newFacts } from "./checker.js";
import { checkDeclaration } from "./declarations.js";
import { inOrderOfUse, reportCycle, resolveGlobals } from "./dependencies.js";

function checkExtensions(c: Checker, { name, words }: Attribute): void {
  const { reporter } = c;
  const [known, others] =
    name === "enable" ? [ENABLE_EXTENSIONS, LANGUAGE_EXTENSIONS] : [LANGUAGE_EXTENSIONS, ENABLE_EXTENSIONS];
  for (const word of words) {
    const { text } = word;
    if (others.includes(text))
      reporter.error(word, `${quote(text)} belongs after "${name === "enable" ? "requires" : "enable"}"`);
    else if (!known.includes(text))
      reporter.error(word, `unknown extension ${quote(text)}`, reporter.suggest(word, text, known));
    else if (!c.supports(text)) reporter.error(word, `${quote(text)} is not among the features`);
    if (name === "enable") c.enabled.add(text);
  }
  if (c.enabled.has("subgroup_size_control")) c.enabled.add("subgroups");
}

/** The rules for all that an entry point uses. */
function checkEntryPoint(c: Checker, { declaration: fn, stage, uses }: EntryPoint): void {
  const { reporter } = c;
  const restriction = c.functions.get(fn)?.restrictions?.[stage];
  const usedBy = (): Diagnostic => reporter.note(fn, `it is used by the entry point ${quote(fn.name)}`);
  if (restriction) reporter.error(restriction.at, `a ${stage} shader cannot use ${restriction.what}`, [usedBy()]);

  const taken = new Map<string, Declaration>();
  for (const used of uses) {
    if (used.kind !== "var") continue;
    const { group, binding } = used.settings;
    const isBound = group !== undefined && binding !== undefined;
    if (!isBound && used.space !== "immediate") continue;
    const slot = isBound ? `@group(${group}) @binding(${binding})` : "the immediate data";
    const other = taken.get(slot);
    if (other) {
      const message = `${quote(used.name)} and ${quote(other.name)} are both ${slot}`;
      reporter.error(used, message, [reporter.note(other, "this is the other"), usedBy()]);
    }
    taken.set(slot, used);
  }
}

export function checkModule(c: Checker, parsed: ParsedModule): WgslModule {
  const { directives, declarations } = parsed;
  for (const directive of directives) if (directive.name !== "diagnostic") checkExtensions(c, directive);
  if (directives.length > 0) c.attempt(() => applyFilters(c, directives, true));
  resolveGlobals(c, parsed);
  const ordered = inOrderOfUse(declarations, (path, used) => reportCycle(c, path, used));

  const entryPoints: EntryPoint[] = [];
  const outsideFunctions = newFacts(-1);
  for (const declaration of ordered) {
    c.owner = declaration;
    c.facts = outsideFunctions;
    c.attempt(() => checkDeclaration(c, declaration));
  }
  for (const declaration of declarations) {
    const { stage } = declaration.settings;
    if (stage && declaration.kind === "function")
      entryPoints.push({ declaration, stage, uses: inOrderOfUse([declaration]) });
  }
  for (const entryPoint of entryPoints) checkEntryPoint(c, entryPoint);
  checkUniformity(c);
  return { source: c.reporter.source, directives, enabled: c.enabled, declarations, ordered, entryPoints };
}
