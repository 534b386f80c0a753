// The rules for what a shader shares with the outside: inputs, outputs and uniforms.
import { MODERN } from "../language/dialect.js";
import { INTERPOLATION, MEMORY, PRECISION, Qualifier, SAMPLING, STORAGE } from "../language/keywords.js";
import { ERROR, Holds, locationCount, type Type, typeName, withoutArrays } from "../language/types.js";
import type { Checker } from "./checker.js";
import { requireArithmetic } from "./nodes.js";
import { IO_QUALIFIERS, type Qualifiers, restrict } from "./qualifiers.js";
import type { Variable } from "./tree.js";

const MAX_LOCATIONS = 4096;
const MAX_TARGETS = 32;

/** What is at one location. `mask` has a bit for each component that is taken. */
export interface LocationUse {
  mask: number;
  readonly scalar: Type;
  readonly interpolation: number;
  readonly at: number;
}

/** Whether an input or an output passes between two stages, rather than from a vertex buffer or to an attachment. */
export function isVarying(c: Checker, isInput: boolean): boolean {
  return isInput === (c.dialect.stage === "fragment");
}

export function allowsInvariant(c: Checker, isInput: boolean): boolean {
  return !isInput || c.dialect.has("es100-100 330-410 fragment");
}

function ioTypeFits(c: Checker, type: Type, isInput: boolean): boolean {
  const { es, version } = c.dialect;
  const { holds, kind, element } = type;
  const inner = withoutArrays(type);
  if (holds & (Holds.bool | Holds.opaque) || inner.kind === "reference") return false;
  if (version === 100 && holds & (Holds.integer | Holds.struct)) return false;
  if (isVarying(c, isInput)) {
    const nests = kind === "array" ? !element.base : type.members.some((member) => !member.type.base);
    return !(es && nests);
  }
  if (holds & Holds.struct || (es && kind === "array" && (isInput || element.kind === "array"))) return false;
  return isInput || !(inner.kind === "matrix" || holds & Holds.bits64);
}

/** Checks an input or an output, or a member of a block of them, once it has the qualifiers of the block. */
export function checkIoType(c: Checker, { type, flags, at, layout }: Variable, isInput: boolean): void {
  const { stage, version } = c.dialect;
  if (type === ERROR) return;
  if (!ioTypeFits(c, type, isInput)) {
    c.error(at, `a ${stage} shader's ${isInput ? "input" : "output"} cannot be ${typeName(type)}`);
    return;
  }
  if (type.holds & Holds.int8) requireArithmetic(c, type, at);
  const mustBeFlat =
    isVarying(c, isInput) && (isInput || version === 300) && type.holds & (Holds.integer | Holds.bits64);
  if (mustBeFlat && !(flags & (Qualifier.flat | Qualifier.pervertexEXT)))
    c.error(at, `${typeName(type)} cannot be interpolated`, 'declare it "flat"');
  if (layout.component === undefined) return;
  const { kind, length, bitSize } = withoutArrays(type);
  const width = bitSize === 64 ? 2 : 1;
  if ((kind !== "scalar" && kind !== "vector") || layout.component % width || layout.component + length * width > 4)
    c.error(at, `${typeName(type)} cannot start at component ${layout.component}`);
}

/** Marks the locations and components that something takes, and gives the location after them. */
export function claimLocations(c: Checker, variable: Variable, isInput: boolean): number {
  const { flags, at } = variable;
  const { location = 0, component = 0, index } = variable.layout;
  const type = flags & Qualifier.pervertexEXT ? variable.type.element : variable.type;
  const end = location + (type.components > 16 * MAX_LOCATIONS ? Infinity : locationCount(type));
  if (end > MAX_LOCATIONS) c.report.exceed(at, "this takes too many locations", MAX_LOCATIONS);
  const { kind, length, bitSize, scalar } = withoutArrays(type);
  const last = kind === "scalar" || kind === "vector" ? component + length * (bitSize === 64 ? 2 : 1) : 4;
  const mask = (1 << Math.min(last, 4)) - (1 << component);
  const taken = c.locations[isInput ? 0 : index ? 2 : 1];
  const interpolation = flags & (INTERPOLATION | SAMPLING) & ~Qualifier.smooth;
  for (let each = location; each < end; each++) {
    taken[each] ??= { mask: 0, scalar, interpolation, at };
    const use = taken[each];
    if (use.mask & mask) c.error(at, `location ${each} is used twice`, ["the first use is here", use.at]);
    else if (use.scalar !== scalar || use.interpolation !== interpolation)
      c.error(at, `the components of location ${each} must have one type and interpolation`);
    use.mask |= mask;
  }
  return end;
}

export function checkIo(c: Checker, variable: Variable, qualifiers: Qualifiers): void {
  const { dialect } = c;
  const { layout, at, flags, type } = variable;
  const isInput = variable.storage === "in";
  const what = `a ${dialect.stage} shader's ${isInput ? "input" : "output"}`;
  if (dialect.stage === "compute") {
    c.error(qualifiers.at, "a compute shader has no inputs or outputs");
    return;
  }
  if (flags & Qualifier.attribute) c.require("vertex", qualifiers.at, '"attribute"');
  else if (!(flags & Qualifier.varying)) c.require(MODERN, qualifiers.at, `"${variable.storage}" outside a function`);
  let allowed = IO_QUALIFIERS | STORAGE | (isInput ? Qualifier.nonuniformEXT : 0);
  if (!isVarying(c, isInput)) allowed &= ~(INTERPOLATION | SAMPLING);
  if (!allowsInvariant(c, isInput)) allowed &= ~Qualifier.invariant;
  if (!isInput) allowed &= ~Qualifier.pervertexEXT;
  restrict(c, qualifiers, allowed, isInput ? "input" : "output", what);
  const isPerVertex = (flags & Qualifier.pervertexEXT) !== 0;
  if (isPerVertex && type.kind !== "array") {
    c.error(at, 'what is "pervertexEXT" must be an array');
    return;
  }
  checkIoType(c, variable, isInput);
  if (layout.location !== undefined) {
    if (isVarying(c, isInput)) c.require("es310 330", qualifiers.at, "a location on a varying");
    if (claimLocations(c, variable, isInput) > MAX_TARGETS && !isInput && dialect.stage === "fragment")
      c.error(at, `a fragment shader has at most ${MAX_TARGETS} output locations`);
  } else if ((layout.component ?? layout.index) !== undefined)
    c.error(qualifiers.at, "this layout needs a location too");
}

function checkFormat(c: Checker, { type, layout: { format }, flags, at }: Variable): void {
  const image = withoutArrays(type);
  if (format === undefined) {
    if (!(flags & Qualifier.writeonly))
      c.require("EXT_shader_image_load_formatted", at, 'an image with no format that is not "writeonly"');
    return;
  }
  if (image.element.base !== (format.endsWith("ui") ? "uint" : format.endsWith("i") ? "int" : "float"))
    c.error(at, `the format ${format} is not for ${image.name}`);
  else if (c.dialect.es && !format.startsWith("r32") && !(flags & (Qualifier.readonly | Qualifier.writeonly)))
    c.error(at, `an image with the format ${format} must be "readonly" or "writeonly"`);
}

/** Checks a uniform outside a block. */
export function checkUniform(c: Checker, variable: Variable, qualifiers: Qualifiers): void {
  const { type, layout, at } = variable;
  if (type === ERROR) return;
  const { opaque } = withoutArrays(type);
  const isSubpass = opaque?.dim.startsWith("Sub");
  const target = isSubpass ? "subpass" : opaque?.usage === "storage" ? "image" : opaque ? "opaque" : "uniform";
  const allowed =
    Qualifier.uniform | PRECISION | Qualifier.precise | (target === "image" ? MEMORY : Qualifier.nonprivate);
  restrict(c, qualifiers, allowed, target, `a uniform ${typeName(type)}`);
  if (layout.location !== undefined)
    c.require("es310 430 ARB_explicit_uniform_location", at, "a location on a uniform");
  if (target === "image") checkFormat(c, variable);
  if (isSubpass && c.require("fragment", at, "an input attachment") && layout.input_attachment_index === undefined)
    c.error(at, 'an input attachment needs the layout "input_attachment_index"');
}
