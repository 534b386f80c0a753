import type { Diagnostic } from "@nir/source";
import { ENABLE_EXTENSIONS, LANGUAGE_EXTENSIONS } from "../extensions.js";
import { quote } from "../report.js";
import type { ParsedModule } from "../syntax/module.js";
import type {
  Attribute,
  Declaration,
  EntryPoint,
  FunctionDeclaration,
  ShaderStage,
  WgslModule,
} from "../syntax/tree.js";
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

/** What a variable takes up that no other of the same shader may. */
function slotOf(declaration: Declaration): string | undefined {
  if (declaration.kind !== "var") return undefined;
  const { group, binding } = declaration.settings;
  if (group !== undefined && binding !== undefined) return `@group(${group}) @binding(${binding})`;
  return declaration.space === "immediate" ? "the immediate data" : undefined;
}

/** Each variable that has the slot of an earlier one, with that one. */
function clashesAmong(declarations: readonly Declaration[]): [Declaration, Declaration][] {
  const taken = new Map<string, Declaration>();
  const clashes: [Declaration, Declaration][] = [];
  for (const declaration of declarations) {
    const slot = slotOf(declaration);
    if (slot === undefined) continue;
    const other = taken.get(slot);
    if (other) clashes.push([declaration, other]);
    else taken.set(slot, declaration);
  }
  return clashes;
}

/** The rules for all that an entry point uses. Its variables are looked at only if some in the module clash. */
function checkEntryPoint({ reporter, functions }: Checker, entryPoint: EntryPoint, mayClash: boolean): void {
  const { declaration: fn, stage } = entryPoint;
  const restriction = functions.get(fn)?.restrictions?.[stage];
  const usedBy = (): Diagnostic => reporter.note(fn, `it is used by the entry point ${quote(fn.name)}`);
  if (restriction) reporter.error(restriction.at, `a ${stage} shader cannot use ${restriction.what}`, [usedBy()]);
  for (const [used, other] of mayClash ? clashesAmong(entryPoint.uses) : []) {
    const message = `${quote(used.name)} and ${quote(other.name)} are both ${slotOf(used)}`;
    reporter.error(used, message, [reporter.note(other, "this is the other"), usedBy()]);
  }
}

/** Its uses are listed on demand, since many entry points that share much would make that quadratic. */
function entryPointOf(declaration: FunctionDeclaration, stage: ShaderStage): EntryPoint {
  let uses: Declaration[] | undefined;
  return {
    declaration,
    stage,
    get uses(): readonly Declaration[] {
      uses ??= inOrderOfUse([declaration]);
      return uses;
    },
  };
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
    if (stage && declaration.kind === "function") entryPoints.push(entryPointOf(declaration, stage));
  }
  const mayClash = clashesAmong(declarations).length > 0;
  for (const entryPoint of entryPoints) checkEntryPoint(c, entryPoint, mayClash);
  checkUniformity(c);
  return { source: c.reporter.source, directives, enabled: c.enabled, declarations, ordered, entryPoints };
}
