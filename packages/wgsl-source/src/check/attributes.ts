import type { Severity } from "@nir/source";
import { quote } from "../report.js";
import {
  type Attribute,
  CONST,
  type Expression,
  NO_SETTINGS,
  OVERRIDE,
  type Settings,
  type Word,
} from "../syntax/tree.js";
import { ABSTRACT_INT, I32 } from "../types/types.js";
import type { Checker } from "./checker.js";
import { concretize, refuseType, tryConvert } from "./conversions.js";
import { requirePhase } from "./phases.js";
import { BUILTIN_VALUES } from "./stage-io.js";
import { checkInteger, checkWhenKnown } from "./type-expressions.js";

export const IO_ATTRIBUTES: readonly string[] = ["builtin", "location", "interpolate", "invariant"];

const RULES: readonly string[] = ["derivative_uniformity", "subgroup_uniformity", "chromium.unreachable_code"];

function choose<Choice extends string>(c: Checker, word: Word, what: string, choices: readonly Choice[]): Choice {
  if (choices.includes(word.text as Choice)) return word.text as Choice;
  return c.reporter.fail(word, `${quote(word.text)} is not ${what}`, c.reporter.suggest(word, word.text, choices));
}

/** Puts the `diagnostic` attributes or directives of one place in force. Only directives may repeat one another. */
export function applyFilters(c: Checker, attributes: readonly Attribute[], mayRepeat = false): void {
  const set = new Map<string, Severity | "off">();
  for (const attribute of attributes) {
    if (attribute.name !== "diagnostic") continue;
    const [level, rule] = attribute.words;
    const severity = choose(c, level, "a severity", ["error", "warning", "info", "off"] as const);
    const earlier = set.get(rule.text);
    if (earlier && (earlier !== severity || !mayRepeat))
      c.reporter.error(attribute, `${quote(rule.text)} is already filtered here`);
    set.set(rule.text, severity);
    if (RULES.includes(rule.text)) c.filters = { ...c.filters, [rule.text]: severity };
    else if (!rule.text.includes(".")) {
      c.reporter.report(
        "warning",
        rule,
        `unknown diagnostic rule ${quote(rule.text)}`,
        c.reporter.suggest(rule, rule.text, RULES),
      );
    }
  }
}

function isPowerOfTwo(value: number): boolean {
  return value > 0 && (value & (value - 1)) === 0;
}

function evaluateNumber(c: Checker, { name, args: [e] }: Attribute, least = 0, most = Infinity): number {
  const what = `@${name}`;
  checkInteger(c, e, what);
  requirePhase(c, e, CONST, what);
  concretize(c, e);
  const value = e.value as number;
  if (value < least || value > most) {
    c.reporter.fail(
      e,
      `${what} must be ${most < Infinity ? `from ${least} to ${most}` : `at least ${least}`}, not ${value}`,
    );
  }
  return value;
}

/** The arguments of `@workgroup_size` or `@subgroup_size`, which may depend on overrides. */
function checkSizes(
  c: Checker,
  { name, args }: Attribute,
  isValid: (size: number) => boolean,
  rule: string,
): readonly Expression[] {
  const what = `@${name}`;
  for (const e of args) {
    checkInteger(c, e, what);
    requirePhase(c, e, OVERRIDE, what);
  }
  const type = args.find((e) => e.type !== ABSTRACT_INT)?.type ?? I32;
  for (const e of args) {
    if (!tryConvert(c, e, type)) refuseType(c, e, type, `like the others, this argument of ${what}`);
    checkWhenKnown(c, e, (size) => (isValid(size) ? undefined : `${what} must be ${rule}, not ${size}`));
  }
  return args;
}

function applyAttribute(c: Checker, attribute: Attribute, settings: Settings): void {
  const { name, words } = attribute;
  switch (name) {
    case "group":
    case "binding":
    case "location":
    case "size":
      settings[name] = evaluateNumber(c, attribute);
      break;
    case "id":
      settings.id = evaluateNumber(c, attribute, 0, 65535);
      break;
    case "align":
      settings.align = evaluateNumber(c, attribute, 1);
      if (!isPowerOfTwo(settings.align))
        c.reporter.fail(attribute, `@align must be a power of two, not ${settings.align}`);
      break;
    case "blend_src":
      c.require("dual_source_blending", attribute, "@blend_src");
      settings.blendSrc = evaluateNumber(c, attribute, 0, 1);
      break;
    case "builtin":
      settings.builtin = choose(c, words[0], "a built-in value", Object.keys(BUILTIN_VALUES));
      if (!words[1]) break;
      if (settings.builtin !== "frag_depth") c.reporter.fail(words[1], "only frag_depth takes a second argument");
      c.require("fragment_depth", words[1], "a depth mode");
      settings.depthMode = choose(c, words[1], "a depth mode", ["less", "greater"] as const);
      break;
    case "interpolate": {
      const type = choose(c, words[0], "a type of interpolation", ["perspective", "linear", "flat"] as const);
      const samplings = type === "flat" ? (["first", "either"] as const) : (["center", "centroid", "sample"] as const);
      settings.interpolation = type;
      if (words[1]) settings.sampling = choose(c, words[1], `a sampling for ${type} interpolation`, samplings);
      break;
    }
    case "invariant":
      settings.invariant = true;
      break;
    case "must_use":
      settings.mustUse = true;
      break;
    case "workgroup_size":
      settings.workgroupSize = checkSizes(c, attribute, (size) => size > 0, "positive");
      break;
    case "subgroup_size":
      c.require("subgroup_size_control", attribute, "@subgroup_size");
      [settings.subgroupSize] = checkSizes(c, attribute, isPowerOfTwo, "a power of two");
      break;
    case "vertex":
    case "fragment":
    case "compute":
      if (settings.stage) c.reporter.fail(attribute, "a function can have only one stage");
      settings.stage = name;
  }
}

/** Evaluates the attributes of one `place`, at which only some are allowed. Diagnostic filters are left to the caller. */
export function checkAttributes(
  c: Checker,
  attributes: readonly Attribute[],
  allowed: readonly string[],
  place: string,
): Settings {
  if (attributes.length === 0) return NO_SETTINGS;
  const settings: Settings = {};
  const seen: string[] = [];
  for (const attribute of attributes) {
    const { name } = attribute;
    if (!allowed.includes(name)) c.reporter.fail(attribute, `@${name} cannot be put on ${place}`);
    if (name === "diagnostic") continue;
    if (seen.includes(name)) c.reporter.fail(attribute, `@${name} is given twice`);
    seen.push(name);
    applyAttribute(c, attribute, settings);
  }
  return settings;
}
