// What a name in an expression stands for. Built-in variables are made when they are first named.

import { LACKING } from "../language/dialect.js";
import { whyMissing } from "../language/extensions.js";
import { functionTable } from "../language/functions.js";
import { keywordNeeds, Qualifier } from "../language/keywords.js";
import {
  arrayOf,
  builtinTypeNames,
  ERROR,
  FLOAT,
  findType,
  setMembers,
  shaped,
  Type,
  typeNamed,
  UINT,
} from "../language/types.js";
import { variableTable } from "../language/variables.js";
import { didYouMean, type Note } from "../preprocess/report.js";
import type { Word } from "../preprocess/words.js";
import { member } from "./access.js";
import type { Checker } from "./checker.js";
import { constant, invalid, operation, reject, useVariable } from "./nodes.js";
import { GLOBAL } from "./scopes.js";
import { type Expression, Variable } from "./tree.js";

const AXES = ["x", "y", "z"] as const;

/** The size of a workgroup. It is fixed when it is first asked for. */
export function workgroupSize(c: Checker, at: number): Expression[] {
  const layout = c.defaults.get(Qualifier.in) ?? {};
  c.workgroupSize ??= AXES.map((axis) => {
    const size = constant(UINT, [layout[`local_size_${axis}`] ?? 1], at);
    const id = layout[`local_size_${axis}_id`];
    if (id === undefined) return size;
    const variable = new Variable("", UINT, "const", at);
    variable.layout = { constant_id: id };
    variable.initializer = size;
    c.variables.push(variable);
    return useVariable(variable, at);
  });
  return c.workgroupSize;
}

/** Neither Vulkan nor WebGPU tells a shader the range of its viewport, so this is the default one. */
function depthRange(at: number): Variable {
  const type = new Type("struct", "gl_DepthRangeParameters");
  setMembers(
    type,
    ["near", "far", "diff"].map((name) => new Variable(name, FLOAT, "member", at)),
  );
  const variable = new Variable("gl_DepthRange", type, "const", at);
  variable.initializer = constant(type, [[0], [1], [1]], at);
  return variable;
}

function makeBuiltin(c: Checker, name: string, at: number): Variable | undefined {
  if (name === "gl_DepthRange") return depthRange(at);
  const form = variableTable()
    .get(name)
    ?.find(({ needs }) => c.dialect.has(needs));
  if (!form && name.startsWith("gl_Max") && !c.dialect.isWebGl) c.report.unsupported(at, `"${name}" is not supported`);
  if (!form) return undefined;
  const [typeName, size] = form.type.split("[");
  const type = size ? arrayOf(typeNamed(typeName), Number(size.slice(0, -1))) : typeNamed(typeName);
  const variable = new Variable(name, type, form.storage, at);
  variable.isBuiltin = true;
  if (size === "]") c.unsizedArrays.push(type);
  if (form.storage === "const") variable.initializer = constant(type, form.value, at);
  else c.variables.push(variable);
  return variable;
}

/** The variable that a word names, if it names one. */
export function findVariable(c: Checker, word: Word, at: number): Variable | undefined {
  if (word.binding) return word.binding.variable;
  const variable = makeBuiltin(c, word.text, at);
  if (variable) c.scopes.bind(word, at, GLOBAL).variable = variable;
  return variable;
}

/** Why a word that means something in other dialects means nothing here. */
export function whyUnknown(c: Checker, { text }: Word): string | undefined {
  const forms = variableTable().get(text) ?? functionTable().get(text);
  const needs = forms
    ? forms.findLast((form) => form.needs !== LACKING)?.needs
    : (findType(text)?.needs ?? keywordNeeds(text));
  return needs === undefined || c.dialect.has(needs) ? undefined : `"${text}" ${whyMissing(c.dialect, needs)}`;
}

export function similarType(c: Checker, { text }: Word): Note {
  const structs = c.input.words.all().filter(({ binding }) => binding?.type);
  return didYouMean(text, [
    ...structs.map((word) => word.text),
    ...builtinTypeNames(),
    "sampler2D",
    "uniform",
    "return",
  ]);
}

/** Reports a name that is not in scope, once. `call` is the call that it is the name of. */
export function undeclared(c: Checker, word: Word, at: number, call?: string): void {
  const { text } = word;
  const why = whyUnknown(c, word);
  if (why) c.error(at, why);
  else if (functionTable().has(text)) {
    c.error(at, call ? `there is no overload for ${call}` : `the function "${text}" is not a value`);
    return;
  } else {
    const declared = c.input.words
      .all()
      .filter(({ binding }) => binding && Boolean(binding.functions) === Boolean(call));
    const builtins = call ? [...functionTable().keys(), ...builtinTypeNames()] : variableTable().keys();
    c.error(at, `"${text}" is not declared`, didYouMean(text, [...declared.map((other) => other.text), ...builtins]));
  }
  c.scopes.bind(word, at).variable = new Variable(text, ERROR, "local", at);
}

export function named(c: Checker, word: Word, at: number): Expression {
  const { text } = word;
  const variable = findVariable(c, word, at);
  if (variable) {
    const whole = useVariable(variable, at);
    return word.binding!.member < 0 ? whole : member(c, whole, word.binding!.member, at);
  }
  if (word.binding) return reject(c, at, `"${text}" is not a variable`, ["it is declared here", word.binding.at]);
  if (text === "gl_WorkGroupSize" && c.require("compute", at, `"${text}"`)) {
    if (!c.defaults.has(Qualifier.in))
      return reject(c, at, `the size of a workgroup must be declared before "${text}"`);
    return operation(c, "construct", shaped(UINT, 3), at, workgroupSize(c, at));
  }
  undeclared(c, word, at);
  return invalid(at);
}
