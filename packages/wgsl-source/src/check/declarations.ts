import { wgslLimits } from "../limits.js";
import { quote } from "../report.js";
import { reportRedeclared } from "../syntax/parser.js";
import {
  type Declaration,
  type FunctionDeclaration,
  type Identifier,
  type MemberDeclaration,
  NEXT,
  type StructDeclaration,
  type ValueDeclaration,
} from "../syntax/tree.js";
import { CONSTRUCTIBLE, OVERRIDE_SIZED, PLAIN, RUNTIME_SIZED, structOf, VOID } from "../types/types.js";
import { applyFilters, checkAttributes, IO_ATTRIBUTES } from "./attributes.js";
import { type Checker, newFacts } from "./checker.js";
import { checkIoSettings, checkStageIo, checkStructLocations } from "./stage-io.js";
import { checkAssertion, checkStatement } from "./statements.js";
import { checkTypeLimits, resolveType } from "./type-expressions.js";
import { checkValueDeclaration, isHandle } from "./variables.js";

function checkMember(c: Checker, member: MemberDeclaration, isLast: boolean): void {
  const { reporter } = c;
  const type = resolveType(c, member.typeExpression as Identifier);
  member.type = type;
  if (!(type.traits & PLAIN) || type.traits & OVERRIDE_SIZED)
    reporter.fail(member, `a struct cannot hold ${quote(type.name)}`);
  if (type.traits & RUNTIME_SIZED && (!isLast || type.kind !== "array")) {
    reporter.fail(member, "a runtime-sized array must be the last member of the outermost struct");
  }
  if (member.attributes.length === 0) return;
  member.settings = checkAttributes(c, member.attributes, ["align", "size", "blend_src", ...IO_ATTRIBUTES], "a member");
  const { align = type.align, size } = member.settings;
  if (align < type.align) reporter.fail(member, `@align must be at least ${type.align} for ${quote(type.name)}`);
  if (size !== undefined && type.traits & RUNTIME_SIZED)
    reporter.fail(member, "a runtime-sized array cannot have a @size");
  if (size !== undefined && size < type.size)
    reporter.fail(member, `@size must be at least ${type.size} for ${quote(type.name)}`);
  checkIoSettings(c, member, type, member.settings);
}

function checkStruct(c: Checker, struct: StructDeclaration): void {
  const { members } = struct;
  if (members.length > wgslLimits.structMembers)
    c.reporter.fail(struct, `a struct may have at most ${wgslLimits.structMembers} members`);
  const named = new Map<string, MemberDeclaration>();
  let sound = true;
  for (const member of members) {
    const first = named.get(member.name);
    if (first) reportRedeclared(c.reporter, member, first);
    else named.set(member.name, member);
    if (!c.attempt(() => checkMember(c, member, member === members.at(-1)))) sound = false;
  }
  if (!sound) return;
  const parts = members.map((member) => ({
    name: member.name,
    type: member.type,
    settings: member.settings,
    declaration: member,
  }));
  struct.type = checkTypeLimits(c, struct, structOf(struct.name, parts));
  struct.type.declaration = struct;
  checkStructLocations(c, struct, struct.type.members);
  struct.usable = true;
}

function checkParameter(c: Checker, parameter: ValueDeclaration, isEntry: boolean): void {
  const type = resolveType(c, parameter.typeExpression as Identifier);
  parameter.type = type;
  if (type.kind === "pointer") {
    parameter.space = type.space;
    parameter.access = type.access;
    if (type.space !== "function" && type.space !== "private") {
      c.require("unrestricted_pointer_parameters", parameter, `a parameter that points to ${type.space} memory`);
    }
  } else if (!(type.traits & CONSTRUCTIBLE) && !isHandle(type))
    c.reporter.fail(parameter, `a parameter cannot be ${quote(type.name)}`);
  parameter.usable = true;
  if (parameter.attributes.length === 0) return;
  const place = isEntry ? "a parameter" : "a parameter of a function that is no entry point";
  parameter.settings = checkAttributes(c, parameter.attributes, isEntry ? IO_ATTRIBUTES : [], place);
  checkIoSettings(c, parameter, type, parameter.settings);
}

function checkFunctionAttributes(c: Checker, fn: FunctionDeclaration): void {
  const allowed = ["vertex", "fragment", "compute", "workgroup_size", "subgroup_size", "must_use", "diagnostic"];
  fn.settings = checkAttributes(c, fn.attributes, allowed, "a function");
  applyFilters(c, fn.attributes);
  const { stage, workgroupSize, subgroupSize, mustUse } = fn.settings;
  if (stage === "compute" && !workgroupSize) c.reporter.error(fn, "a compute shader needs a @workgroup_size");
  if (stage !== "compute" && (workgroupSize || subgroupSize)) {
    c.reporter.error(fn, `only a compute shader can have a @${workgroupSize ? "workgroup" : "subgroup"}_size`);
  }
  if (mustUse && !fn.typeExpression) c.reporter.error(fn, "@must_use needs a result");
  const invocations =
    workgroupSize?.reduce((product, { value }) => product * ((value as number | undefined) ?? 1), 1) ?? 1;
  if (invocations > 0xffff_ffff) c.reporter.error(fn, `a workgroup of ${invocations} invocations is too large`);
}

function checkResult(c: Checker, fn: FunctionDeclaration, written: Identifier, isEntry: boolean): void {
  fn.type = resolveType(c, written);
  if (!(fn.type.traits & CONSTRUCTIBLE)) c.reporter.fail(written, `a function cannot return ${quote(fn.type.name)}`);
  if (fn.resultAttributes.length === 0) return;
  const place = isEntry ? "a result" : "the result of a function that is no entry point";
  fn.resultSettings = checkAttributes(c, fn.resultAttributes, isEntry ? IO_ATTRIBUTES : [], place);
  checkIoSettings(c, written, fn.type, fn.resultSettings);
}

function checkFunction(c: Checker, fn: FunctionDeclaration): void {
  const { parameters, typeExpression, attributes, body } = fn;
  const { filters, reporter } = c;
  if (parameters.length > wgslLimits.parameters)
    reporter.fail(fn, `a function may have at most ${wgslLimits.parameters} parameters`);
  c.facts = newFacts(c.factsInOrder.length);
  c.factsInOrder.push(c.facts);
  c.functions.set(fn, c.facts);
  const isEntry = attributes.some(({ name }) => name === "vertex" || name === "fragment" || name === "compute");
  if (attributes.length > 0) c.attempt(() => checkFunctionAttributes(c, fn));
  for (const parameter of parameters) c.attempt(() => checkParameter(c, parameter, isEntry));
  if (typeExpression) c.attempt(() => checkResult(c, fn, typeExpression, isEntry));
  fn.usable = c.facts.complete;
  if (fn.usable && fn.settings.stage) checkStageIo(c, fn, fn.settings.stage);

  c.locals = [...parameters];
  c.assigned = [];
  if (checkStatement(c, body) & NEXT && fn.type !== VOID) {
    reporter.error(
      { start: body.end - 1, end: body.end },
      `${quote(fn.name)} can reach its end without returning a value`,
    );
  }
  c.locals = [];
  c.filters = filters;
}

export function checkDeclaration(c: Checker, declaration: Declaration): void {
  switch (declaration.kind) {
    case "function":
      checkFunction(c, declaration);
      break;
    case "struct":
      checkStruct(c, declaration);
      break;
    case "alias":
      declaration.type = resolveType(c, declaration.typeExpression as Identifier);
      declaration.usable = true;
      break;
    case "assert":
      checkAssertion(c, declaration.initializer);
      break;
    default:
      checkValueDeclaration(c, declaration);
  }
}
