import { findAluInfo } from "../alu/index.js";
import { limits } from "../errors.js";
import type { Constant, SpecConstant } from "../ir/constant.js";
import type { Shader, ShaderFunction } from "../ir/shader.js";
import { MODES } from "../ir/spelling.js";
import type { Variable } from "../ir/variable.js";
import { isNumericType, valueShape } from "../types/query.js";
import type { Type } from "../types/types.js";
import { checkAlu } from "./alu.js";
import { type Context, fitsBits, holdsBits, isBitSize, isWidth } from "./context.js";

function checkLength(c: Context, length: number | SpecConstant): void {
  if (typeof length === "number") {
    if (length >>> 0 !== length) c.fault(`${length} is not a length`);
  } else if (
    c.spec(length) &&
    (length.type.kind !== "scalar" || (length.type.base !== "int" && length.type.base !== "uint"))
  ) {
    c.fault("a length must be an integer scalar");
  }
}

function isRunTimeArray(type: Type): boolean {
  return type.kind === "array" && type.length === 0;
}

function typeDepth(c: Context, type: Type, above: number): number {
  let depth = above > limits.typeDepth ? above : c.typeDepths.get(type);
  if (depth !== undefined) return depth;
  depth = 0;
  if (type.kind === "array") {
    checkLength(c, type.length);
    if (isRunTimeArray(type.element)) c.fault("an array cannot hold run-time arrays");
    depth = typeDepth(c, type.element, above + 1) + 1;
  } else if (type.kind === "struct") {
    const { members } = type;
    if (members.some((member, i) => i < members.length - 1 && isRunTimeArray(member.type))) {
      c.fault("only a struct's last member may be a run-time array");
    }
    for (const member of members) {
      c.slot(member.qualifiers?.location);
      depth = Math.max(depth, typeDepth(c, member.type, above + 1) + 1);
    }
  } else if (type.kind === "pointer") c.pointees.push(type.pointee);
  else if (isNumericType(type)) {
    const { base, bitSize, components } = type;
    const sized = isBitSize(bitSize) && (base === "bool" ? bitSize === 1 : bitSize > (base === "float" ? 8 : 1));
    if (!sized || !isWidth(components)) c.fault(`there is no type of ${components} ${bitSize}-bit ${base}s`);
  }
  c.typeDepths.set(type, depth);
  return depth;
}

export function checkType(c: Context, type: Type): void {
  for (let next: Type | undefined = type; next; next = c.pointees.pop()) {
    if (typeDepth(c, next, 0) <= limits.typeDepth) continue;
    c.fault(`types are nested more than ${limits.typeDepth} deep`);
    c.tangled = true;
  }
}

function constantFits(c: Context, constant: Constant, type: Type): boolean {
  if (constant.kind === "zero") return true;
  if (constant.kind === "composite") {
    const { elements } = constant;
    if (type.kind === "struct") {
      const { members } = type;
      return elements.length === members.length && elements.every((part, i) => constantFits(c, part, members[i].type));
    }
    if (type.kind !== "array" || (typeof type.length === "number" && type.length !== elements.length)) return false;
    return elements.every((part) => constantFits(c, part, type.element));
  }
  if (constant.kind !== "literal") c.spec(constant);
  const { components, bitSize } = constant.type;
  const wanted = valueShape(type);
  if (components !== wanted?.numComponents || bitSize !== wanted.bitSize) return false;
  return constant.kind !== "literal" || holdsBits(wanted, constant.values);
}

function checkSpecConstant(c: Context, constant: SpecConstant): void {
  checkType(c, constant.type);
  if (constant.kind === "spec") {
    if ((constant.type.kind !== "scalar" && !constant.form) || !fitsBits(constant.value, constant.type.bitSize)) {
      c.fault("a specialisation constant must be a scalar, with a default of its size");
    }
    if (constant.initializer && !constantFits(c, constant.initializer, constant.type))
      c.fault("the initialiser does not fit the type");
  } else {
    const { operands } = constant;
    const info = findAluInfo(constant.op);
    const srcs = operands.map(({ source, swizzle }) => ({ def: valueShape(source.type)!, swizzle }));
    if (!operands.every(({ source }) => constantFits(c, source, source.type)))
      c.fault("an operand does not fit its type");
    if (info) checkAlu(c, info, valueShape(constant.type)!, srcs);
    else c.fault("a specialisation expression has an unknown opcode");
  }
  if (c.specConstants.has(constant)) c.fault("a specialisation constant is declared twice");
  c.specConstants.add(constant);
}

function checkVariable(c: Context, variable: Variable, owner: ShaderFunction | undefined): void {
  const { mode, type, initializer, component } = variable;
  c.subject = variable;
  if (c.variables.has(variable)) c.fault("the variable is declared twice");
  c.variables.set(variable, owner);
  if (!MODES.includes(mode)) c.fault("the variable's mode is unknown");
  else if ((mode === "function_temp") === !owner) {
    c.fault(owner ? "a function's variable must be a function_temp" : "a function_temp must belong to a function");
  }
  c.slot(variable.location);
  if ((component & 3) !== component) c.fault("the component must be 0 to 3");
  checkType(c, type);
  if (initializer && !c.tangled && !constantFits(c, initializer, type))
    c.fault("the initialiser does not fit the type");
}

/** Checks all but the functions' bodies, and records in the context what is declared. */
export function checkDeclarations(c: Context, shader: Shader): void {
  const { workgroupSize } = shader.info;
  for (const constant of shader.specConstants) checkSpecConstant(c, constant);
  if (workgroupSize && workgroupSize.length !== 3) c.fault("the workgroup size must have three lengths");
  for (const length of workgroupSize ?? []) checkLength(c, length);
  if (!shader.functions.includes(shader.entryPoint)) c.fault("the entry point is not one of the shader's functions");
  for (const variable of shader.variables) checkVariable(c, variable, undefined);
  for (const fn of shader.functions) {
    c.subject = fn;
    if (fn.shader !== shader) c.fault("the function belongs to another shader");
    if (c.functions.has(fn)) c.fault("the function is declared twice");
    if (fn === shader.entryPoint && fn.params.length) c.fault("the entry point cannot have parameters");
    c.functions.add(fn);
    for (const { numComponents, bitSize, type } of fn.params) {
      if (!isWidth(numComponents) || !isBitSize(bitSize)) c.fault(`a parameter cannot be ${bitSize}x${numComponents}`);
      if (type) checkType(c, type);
    }
    for (const local of fn.locals) checkVariable(c, local, fn);
  }
}
