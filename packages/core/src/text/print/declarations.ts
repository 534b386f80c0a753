import type { Constant, SpecConstant } from "../../ir/constant.js";
import type { Shape } from "../../ir/instr.js";
import type { Parameter, Shader } from "../../ir/shader.js";
import {
  ACCESS_WORDS,
  componentLetters,
  MESA_FORMAT,
  NUMBERED,
  PREFIXES,
  quote,
  snakeCase,
} from "../../ir/spelling.js";
import { type Annotation, isIoMode, isResourceMode, type Qualifiers, type Variable } from "../../ir/variable.js";
import { isNumericType, withoutArrays } from "../../types/query.js";
import type { StructType } from "../../types/types.js";
import { fieldKey, fieldText } from "../header.js";
import { bitWords, type Namer, nameText } from "./names.js";
import { componentText } from "./numbers.js";
import type { TypeNames } from "./types.js";

const PLAIN_KEY = /^(?!(?:shader|workgroup[-_]size|local-size|io_lowered|wqm_vgprs|impl|decl_\w+)$)[a-z][\w-]*$/;
const PLAIN_VALUE = /^(?!.*(?:\/[/*]|\*\/|shader:))(?![ "])[ -~]*[!-~]$/;
export const PLAIN_SLOT = /^(?!429\b)\w[\w+]*$/;

export function shapeText({ bitSize, numComponents }: Shape): string {
  return numComponents === 1 ? `${bitSize}` : `${bitSize}x${numComponents}`;
}

/** `.xzy`, or nothing when every component of a value of this width is read in order. */
export function swizzleText(swizzle: readonly number[], width: number): string {
  let plain = swizzle.length === width;
  for (let i = 0; plain && i < width; i++) plain = swizzle[i] === i;
  if (plain) return "";
  const letters = componentLetters(width);
  let text = ".";
  for (const component of swizzle) text += letters[component] ?? "?";
  return text;
}

/** The text of each key that is stated. Those that came from text keep their order. */
function headerValues({ info, textKeys }: Shader): Map<string, string | undefined> {
  const values = new Map<string, string | undefined>(textKeys.map((key) => [key, undefined]));
  const { workgroupSize, ioLowered, wqmVgprs, unknownLines, ...stated } = info;
  const add = (group: string, fields: object): void => {
    for (const [name, value] of Object.entries(fields)) {
      const key = fieldKey(group, name);
      if (value === undefined) continue;
      if (group === "floatControls") for (const size of value) values.set(key + size, "true");
      else if (!group && typeof value === "object" && !Array.isArray(value)) add(name, value);
      else values.set(key, fieldText(name, value));
    }
  };
  for (const [key, text] of unknownLines) values.set(key, text);
  add("", stated);
  return values;
}

/** The header and the specialisation constants. A workgroup size that uses those comes after them. */
export function headerLines(shader: Shader, types: TypeNames, specs: readonly string[]): string[] {
  const { stage, info } = shader;
  const lengths = info.workgroupSize?.map((length) => types.length(length)).join(", ");
  const size = lengths ? [`workgroup_size: ${lengths}`] : [];
  const late = lengths?.includes("$");
  const lines = [`shader: MESA_SHADER_${stage.toUpperCase()}`, ...(late ? [] : size)];
  for (const [key, value] of headerValues(shader))
    if (value !== undefined) lines.push(`${nameText(key, PLAIN_KEY)}: ${nameText(value, PLAIN_VALUE)}`);
  if (info.ioLowered) lines.push("io_lowered: true");
  if (info.wqmVgprs) lines.push(`wqm_vgprs: ${info.wqmVgprs}`);
  return lines.concat(specs, late ? size : []);
}

function constantText(constant: Constant, types: TypeNames): string {
  switch (constant.kind) {
    case "zero":
      return "null";
    case "literal":
      return `{ ${constant.values.map((bits) => componentText(bits, constant.type)).join(", ")} }`;
    case "composite":
      return `{ ${constant.elements.map((element) => constantText(element, types)).join(", ")} }`;
    default:
      return types.spec(constant);
  }
}

export function specLine(constant: SpecConstant, types: TypeNames): string {
  const start = `decl_spec_const ${types.of(constant.type)} ${types.spec(constant)}`;
  if (constant.kind === "spec") {
    const { id, byName, required, initializer } = constant;
    const fields = field("id", id) + field("byName", byName || undefined) + field("required", required || undefined);
    const initial =
      field("initializer", initializer && types.spec(initializer)) + field("form", constant.form?.spell(types));
    return `${start}${fields}${initial} = ${componentText(constant.value, constant.type)}`;
  }
  const operands = constant.operands.map(({ source, swizzle }) => {
    const type = source.kind === "literal" ? `${types.of(source.type)} ` : "";
    return type + constantText(source, types) + swizzleText(swizzle, source.type.components);
  });
  return `${start} = ${constant.op} ${operands.join(", ")}`;
}

/** ` key=value`; a flag that is set is its key alone, and what is undefined is left out. */
function field(key: string, value: string | number | boolean | undefined): string {
  return value === undefined ? "" : ` ${snakeCase(key)}${value === true ? "" : `=${value}`}`;
}

function annotationsText(types: TypeNames, annotations: readonly Annotation[] = []): string {
  const operand = (value: Annotation["operands"][number]): string =>
    typeof value === "string" ? quote(value) : typeof value === "object" ? types.whole(value) : `${value}`;
  return annotations.map((a) => ` decoration(${[a.decoration, ...a.operands].map(operand).join(", ")})`).join("");
}

function numberedText(qualifiers: Partial<Qualifiers>, types: TypeNames): string {
  return NUMBERED.map((key) => field(key, qualifiers[key])).join("") + annotationsText(types, qualifiers.annotations);
}

function slotText(location: string | undefined): string | undefined {
  return location === undefined ? location : nameText(location, PLAIN_SLOT);
}

export function structLines(struct: StructType, types: TypeNames): string[] {
  const members = struct.members.map(({ type, offset, qualifiers = {} }, i) => {
    const { location, access } = qualifiers;
    let line = `    ${types.whole(type)} ${types.member(struct, i)}${field("offset", offset)}`;
    line += field("location", slotText(location));
    for (const key of ["component", "interpolation", ...PREFIXES, "compact", "precision"] as const) {
      line += field(key, qualifiers[key]);
    }
    if (access !== undefined) line += field("access", bitWords(access, ACCESS_WORDS, "|") || "none");
    return line + numberedText(qualifiers, types);
  });
  const head = `decl_struct ${types.of(struct)}${struct.block ? " block" : ""}${annotationsText(types, struct.annotations)} {`;
  return [head, ...members, "}"];
}

/** Mesa's `(location, driver location, binding)` where it prints one, and suffixes for what that cannot hold. */
function placeText(variable: Variable): string {
  const { mode, component, driverLocation, binding, descriptorSet } = variable;
  const slot = slotText(variable.location);
  const isIo = isIoMode(mode);
  const element = withoutArrays(variable.type);
  const width = isIo && isNumericType(element) && element.components < 16 ? element.components : 0;
  const letters = componentLetters(width).slice(component, component + width);
  const rest = field("component", (!letters && component) || undefined);
  if (isIo || isResourceMode(mode)) {
    const tuple = ` (${slot ?? "~0"}${letters && `.${letters}`}, ${driverLocation}, ${binding ?? 0})`;
    const start = tuple + field("compact", variable.compact || undefined) + rest;
    if (isIo) return start + field("set", descriptorSet) + field("binding", binding);
    return start + field("set", descriptorSet ?? "none") + (binding === undefined ? " binding=none" : "");
  }
  return (
    (slot && mode === "system" ? ` (${slot})` : field("location", slot)) +
    field("compact", variable.compact || undefined) +
    rest +
    field("driverLocation", driverLocation || undefined) +
    field("set", descriptorSet) +
    field("binding", binding)
  );
}

export function variableLine(variable: Variable, names: Namer<Variable>, types: TypeNames): string {
  const { mode, type, precision, initializer } = variable;
  const element = withoutArrays(type);
  const format = element.kind === "image" && element.format !== "none" ? element.format : "";
  const mesaFormat = MESA_FORMAT.test(format);
  let line = "decl_var";
  for (const key of PREFIXES) if (variable[key]) line += field(key, true);
  line += ` ${mode === "shader_temp" || mode === "function_temp" ? "" : mode} INTERP_MODE_${variable.interpolation.toUpperCase()} `;
  line += bitWords(variable.access, ACCESS_WORDS, " ") || "none";
  if (mesaFormat) line += ` ${format}`;
  if (precision !== "none") line += ` ${precision}`;
  let rest = placeText(variable) + field("alwaysActive", variable.alwaysActive || undefined);
  rest +=
    field("inputAttachmentIndex", variable.inputAttachmentIndex) +
    numberedText(variable, types) +
    field("form", variable.form?.spell(types));
  if (initializer) rest += ` = ${constantText(initializer, types)}`;
  // Mesa leaves a block without a name blank, which is safe unless a suffix would be taken for the name.
  const mayBeEmpty = type.kind === "struct" && type.block && (!rest || /^ \([~\w]/.test(rest));
  return `${line} ${types.whole(type, !mesaFormat)} ${names.of(variable, mayBeEmpty)}${rest}`;
}

export function parameterLine(parameter: Parameter, types: TypeNames): string {
  const { name, type, mode, isReturn, precision } = parameter;
  return (
    `decl_param ${shapeText(parameter)}` +
    field("return", isReturn) +
    field("name", name === undefined ? name : nameText(name)) +
    field("mode", mode) +
    field("type", type && types.whole(type)) +
    field("precision", precision)
  );
}
