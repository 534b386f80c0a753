import { quote } from "../report.js";
import { CONST, OVERRIDE, type ValueDeclaration } from "../syntax/tree.js";
import { CONSTRUCTIBLE, type Type } from "../types/types.js";
import { checkStoreType } from "./address-spaces.js";
import { checkAttributes } from "./attributes.js";
import type { Checker } from "./checker.js";
import { concretize, refuseType, tryConvert } from "./conversions.js";
import { checkValue } from "./expressions.js";
import { requirePhase } from "./phases.js";
import { resolveSpace, resolveType } from "./type-expressions.js";
import { isWholeView } from "./views.js";

export function isHandle({ kind }: Type): boolean {
  return kind === "texture" || kind === "sampler";
}

function checkVariable(c: Checker, variable: ValueDeclaration): void {
  const { reporter } = c;
  const { templateArgs: args, type, isGlobal } = variable;
  if (args.length > 2) reporter.fail(args[2], "a variable takes only an address space and an access mode");
  if (args.length > 0) [variable.space, variable.access] = resolveSpace(c, args[0], args[1]);
  else if (isGlobal && !isHandle(type)) {
    reporter.fail(variable, 'outside functions a variable needs an address space, as in "var<private>"');
  } else {
    variable.space = isGlobal ? "handle" : "function";
    variable.access = isGlobal ? "read" : "read_write";
  }
  const space = variable.space!;
  if ((space === "function") === isGlobal) {
    reporter.fail(variable, `a ${space} variable must be declared ${isGlobal ? "in a function" : "outside functions"}`);
  }
  checkStoreType(c, variable.typeExpression ?? variable, type, space, variable.access!);
  variable.usable = true;
  if (!isGlobal) return;

  if (variable.initializer && space !== "private")
    reporter.fail(variable.initializer, `a ${space} variable cannot have an initializer`);
  const isResource = space === "handle" || space === "uniform" || space === "storage";
  variable.settings = checkAttributes(
    c,
    variable.attributes,
    isResource ? ["group", "binding"] : [],
    `a ${space} variable`,
  );
  if (isResource && (variable.settings.group === undefined || variable.settings.binding === undefined)) {
    reporter.error(variable, `${quote(variable.name)} needs both @group and @binding`);
  }
}

function checkOverride(c: Checker, override: ValueDeclaration): void {
  if (override.type.kind !== "scalar")
    c.reporter.fail(override, `an override must be a scalar, not ${quote(override.type.name)}`);
  override.usable = true;
  override.settings = checkAttributes(c, override.attributes, ["id"], "an override");
  const { id } = override.settings;
  if (id === undefined) return;
  const other = c.overrideIds.get(id);
  if (other) c.reporter.error(override, `@id(${id}) is used twice`, [c.reporter.note(other, "this has it too")]);
  c.overrideIds.set(id, override);
}

/** The rules of each kind of declaration for its type, which is known. */
function checkKind(c: Checker, declaration: ValueDeclaration): void {
  const { kind, type } = declaration;
  if (kind === "var") checkVariable(c, declaration);
  else if (kind === "override") checkOverride(c, declaration);
  else if (!(type.traits & CONSTRUCTIBLE)) {
    if (kind === "let" && isHandle(type))
      c.require("texture_and_sampler_let", declaration, 'a "let" of a texture or sampler');
    else if (kind !== "let" || type.kind !== "pointer")
      c.reporter.fail(declaration, `a "${kind}" cannot hold ${quote(type.name)}`);
  }
}

/** For a `var`, `let`, `const` or `override`. Where its type is written, its uses are checked even if its value is faulty. */
export function checkValueDeclaration(c: Checker, declaration: ValueDeclaration): void {
  const { kind, name, typeExpression, initializer } = declaration;
  if (typeExpression) {
    declaration.type = resolveType(c, typeExpression);
    checkKind(c, declaration);
    if (kind === "let") declaration.usable = declaration.type.kind !== "pointer";
  } else if (!initializer) c.reporter.fail(declaration, `${quote(name)} needs a type or a value`);
  if (!initializer) return;

  checkValue(c, initializer);
  if (kind === "const") requirePhase(c, initializer, CONST, 'the value of a "const"');
  else if (declaration.isGlobal) requirePhase(c, initializer, OVERRIDE, "outside functions, a value");
  if (!typeExpression) {
    if (kind !== "const") concretize(c, initializer);
    declaration.type = initializer.type;
    checkKind(c, declaration);
  } else if (!tryConvert(c, initializer, declaration.type))
    refuseType(c, initializer, declaration.type, `the value of ${quote(name)}`);
  if (declaration.type.kind === "pointer") declaration.isWholeView = isWholeView(initializer);
  declaration.usable = true;
}
