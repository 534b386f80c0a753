// Reading qualifiers and layouts, and where each may stand.
import { BUFFERS, COMPUTE, IMAGES, type Needs, PACK_420, VULKAN } from "../language/dialect.js";
import {
  INTERPOLATION,
  INVARIANT,
  MEMORY,
  PRECISE,
  PRECISION,
  Qualifier,
  qualifierName,
  SAMPLING,
  STORAGE,
} from "../language/keywords.js";
import { ERROR, type Type, typeName, withoutArrays } from "../language/types.js";
import { didYouMean } from "../preprocess/report.js";
import type { Checker } from "./checker.js";
import { constantInteger } from "./expressions.js";
import { type Layout, NO_LAYOUT } from "./tree.js";

export interface Qualifiers {
  flags: number;
  layout: Layout;
  /** The identifiers in `layout(...)`, each with its place. */
  identifiers: [name: string, at: number][] | undefined;
  readonly at: number;
}

/** What a layout can be put on. `input` and `output` are variables and blocks; `in;` is a declaration of no variable. */
export type LayoutTarget =
  | "input"
  | "output"
  | "ioMember"
  | "uniform"
  | "opaque"
  | "image"
  | "subpass"
  | "uniformBlock"
  | "bufferBlock"
  | "member"
  | "const"
  | "gl_FragCoord"
  | "gl_FragDepth"
  | "uniform;"
  | "buffer;"
  | "in;"
  | "other";

interface LayoutRule {
  readonly key: keyof Layout;
  readonly targets: readonly string[];
  readonly needs: Needs;
  /** The largest number that it takes, or 0 if it takes none. */
  readonly most: number;
}

const BLOCKS = "uniformBlock bufferBlock";
const RESOURCES = `${BLOCKS} opaque image subpass`;
const BLOCKS_AND_DEFAULTS = `${BLOCKS} uniform; buffer;`;
const LARGE = 0x7fffffff;
const ES_FORMATS = "rgba32f rgba16f r32f rgba8 rgba8_snorm rgba32i rgba16i rgba8i r32i rgba32ui rgba16ui rgba8ui r32ui";
const DESKTOP_FORMATS = `rg32f rg16f r11f_g11f_b10f r16f rgba16 rgb10_a2 rg16 rg8 r16 r8 rgba16_snorm rg16_snorm rg8_snorm
  r16_snorm r8_snorm rg32i rg16i rg8i r16i r8i rgb10_a2ui rg32ui rg16ui rg8ui r16ui r8ui`;

/** Identifiers, their targets, their needs, and the largest number or else the key that the name is the value of. */
function declareLayouts(): [string, string, Needs, (number | keyof Layout)?][] {
  return [
    ["location", "input output ioMember uniform opaque image", "", 4094],
    ["component", "input output ioMember", "440 ARB_enhanced_layouts", 3],
    ["index", "output", `${VULKAN} fragment`, 1],
    ["binding", RESOURCES, VULKAN, 65534],
    ["set", RESOURCES, VULKAN, 62],
    ["offset", "member", VULKAN, LARGE],
    ["align", `member ${BLOCKS}`, VULKAN, LARGE],
    ["std140 shared packed", BLOCKS_AND_DEFAULTS, "", "packing"],
    ["std430", BLOCKS_AND_DEFAULTS, VULKAN, "packing"],
    ["scalar", BLOCKS_AND_DEFAULTS, "EXT_scalar_block_layout", "packing"],
    ["row_major column_major", `member ${BLOCKS_AND_DEFAULTS}`, "", "matrix"],
    ["push_constant", "uniformBlock", VULKAN],
    ["buffer_reference", "bufferBlock", "EXT_buffer_reference"],
    ["buffer_reference_align", "bufferBlock", "EXT_buffer_reference", LARGE],
    ["constant_id", "const", VULKAN, LARGE],
    ["input_attachment_index", "subpass", VULKAN, 254],
    [ES_FORMATS, "image", IMAGES, "format"],
    [DESKTOP_FORMATS, "image", "330", "format"],
    ["local_size_x local_size_y local_size_z", "in;", `${COMPUTE} compute`, LARGE],
    ["local_size_x_id local_size_y_id local_size_z_id", "in;", `${COMPUTE} compute`, LARGE],
    ["early_fragment_tests", "in;", `${IMAGES} ${BUFFERS} fragment`],
    ["origin_upper_left pixel_center_integer", "gl_FragCoord", "330"],
    ["depth_any depth_greater depth_less depth_unchanged", "gl_FragDepth", "330", "depth"],
  ];
}

let layouts: Map<string, LayoutRule> | undefined;

function layoutRules(): Map<string, LayoutRule> {
  if (layouts) return layouts;
  layouts = new Map();
  for (const [names, where, needs, form = 0] of declareLayouts()) {
    const targets = where.split(" ");
    for (const name of names.split(/\s+/)) {
      const [key, most] = typeof form === "string" ? [form, 0] : [name as keyof Layout, form];
      layouts.set(name, { key, targets, needs, most });
    }
  }
  return layouts;
}

function layoutIdentifier(c: Checker, qualifiers: Qualifiers): void {
  const { at } = c;
  if (c.kind !== "name" && c.word.text !== "shared") c.expected("the name of a layout");
  const { text } = c.advance();
  const name = c.dialect.isWebGl ? text : text.toLowerCase();
  const hasNumber = c.accept("=");
  const given = hasNumber ? constantInteger(c, `"${name}"`) : undefined;
  const rule = layoutRules().get(name);
  if (name.startsWith("xfb_")) c.report.unsupported(at, "transform feedback is not supported");
  if (!rule) {
    c.error(at, `there is no layout "${text}"`, didYouMean(text, layoutRules().keys()));
    return;
  }
  if (hasNumber !== rule.most > 0) {
    c.error(at, `"${name}" takes ${hasNumber ? "no" : "a"} number`);
    return;
  }
  c.require(rule.needs, at, `"${name}"`);
  const value = given ? Number(given.value![0]) : 1;
  if (hasNumber && (value < 0 || value > rule.most)) {
    c.error(at, `"${name}" must be from 0 to ${rule.most}`);
    return;
  }
  if (name.endsWith("align") && (value === 0 || value & (value - 1))) {
    c.error(at, `"${name}" must be a power of 2`);
    return;
  }
  // How `shared` and `packed` blocks lie is up to the compiler.
  const spelt = name === "shared" || name === "packed" ? "std140" : name;
  (qualifiers.layout as Record<string, number | string>)[rule.key] = rule.key === name ? value : spelt;
  qualifiers.identifiers!.push([name, at]);
}

/** A declaration has at most one of each group. Older versions want them in this order. */
const ORDER = [PRECISE, INVARIANT, INTERPOLATION, SAMPLING, STORAGE, PRECISION];

function addQualifier(c: Checker, qualifiers: Qualifiers): void {
  const { at } = c;
  const { bits, text } = c.advance();
  const { flags } = qualifiers;
  if (flags !== 0) {
    const rank = ORDER.findIndex((group) => group & bits);
    // `const` goes with `in`, and `pervertexEXT` with `flat`.
    const joins = (flags & STORAGE) + bits === Qualifier.const + Qualifier.in || bits === Qualifier.pervertexEXT;
    const rival = flags & (rank < 0 || joins ? bits : ORDER[rank]);
    const later = rank < 0 ? 0 : flags & (ORDER.slice(rank + 1).find((group) => group & flags) ?? 0);
    if (rival) c.error(at, `"${text}" cannot go with "${qualifierName(rival)}"`);
    else if (later) c.require(`es310 ${PACK_420}`, at, `"${text}" after "${qualifierName(later)}"`);
  }
  qualifiers.flags |= bits;
  if (bits === Qualifier.writeonly) c.hasWriteOnly = true;
}

export function readQualifiers(c: Checker): Qualifiers {
  const qualifiers: Qualifiers = { flags: 0, layout: NO_LAYOUT, identifiers: undefined, at: c.at };
  for (;;) {
    if (c.kind === "qualifier") addQualifier(c, qualifiers);
    else if (c.accept("layout")) {
      if (qualifiers.identifiers) c.require(`es310 ${PACK_420}`, c.previousAt, 'a second "layout"');
      else qualifiers.layout = {};
      qualifiers.identifiers ??= [];
      c.expect("(");
      do layoutIdentifier(c, qualifiers);
      while (c.accept(","));
      c.expect(")");
    } else return qualifiers;
  }
}

/** Reports the qualifiers beyond `allowed`, and the layouts that are not for `target`. */
export function restrict(
  c: Checker,
  qualifiers: Qualifiers,
  allowed: number,
  target: LayoutTarget,
  what: string,
): void {
  const { flags, identifiers, at } = qualifiers;
  const others = flags & ~allowed;
  // glslang lets a parameter or a plain variable have the qualifiers of memory.
  if (target === "other" && others && !(others & ~MEMORY))
    c.report.unsupported(at, `${what} that is "${qualifierName(others)}" is not supported`);
  if (others) c.error(at, `${what} cannot be "${qualifierName(others)}"`);
  if (identifiers === undefined) return;
  for (const [name, place] of identifiers)
    if (!layoutRules().get(name)!.targets.includes(target)) c.error(place, `the layout "${name}" is not for ${what}`);
}

/** What any input or output may have. */
export const IO_QUALIFIERS: number = PRECISE | INVARIANT | INTERPOLATION | SAMPLING | PRECISION;

/** The name under which a type has a default precision; empty if it can have no precision. */
export function precisionClass(type: Type): string {
  const { base, bitSize, opaque, name } = withoutArrays(type);
  return opaque ? name.replace("texture", "sampler") : base && bitSize === 32 ? (base === "float" ? base : "int") : "";
}

/** Gives the qualifiers of a declaration with its default precision, if it states none. */
export function withPrecision(c: Checker, flags: number, type: Type, at: number): number {
  const isStated = (flags & PRECISION) !== 0;
  if (!isStated && !c.dialect.es) return flags;
  const name = precisionClass(type);
  if (isStated) {
    if (!name && type !== ERROR) c.error(at, `${typeName(type)} cannot have a precision`);
    return flags;
  }
  const precision = name ? c.scopes.precisions[name] : 0;
  if (precision !== undefined) return flags | precision;
  c.error(at, `${typeName(type)} has no default precision here`, `declare one, as in "precision highp ${name};"`);
  c.scopes.precisions = { ...c.scopes.precisions, [name]: 0 };
  return flags;
}
