// The notation of the table, which is also how overloads are shown in messages:
//
//   S            a scalar type, the same throughout       T      S, or a vector of N of them
//   int          i32 or u32, for each parameter alone     I      signed integers in the shape of T
//   R            the template argument                    E      whatever the pointer points to
//   const x: ... must be a constant expression            uniform x: ...   must be a uniform value
//   ... in a..b  must be in that range where it is known
//
// `{2d depth_2d}` stands for one overload for each of those textures, in which COORDS, LAYER, OFFSET, SIZE and TEXEL
// become what that texture takes. A `read` or `write` after it is the access that a storage texture must allow.
import { predeclaredNames, textureShape } from "../types/predeclared.js";
import type { TypeTable } from "../types/table.js";
import {
  ABSTRACT,
  ABSTRACT_INT,
  bestScalar,
  CONSTRUCTIBLE,
  commonScalar,
  I32,
  IS_INTEGER,
  matrixOf,
  RUNTIME_SIZED,
  resultStruct,
  type Type,
  VOID,
  vectorOf,
} from "../types/types.js";
import type { BuiltinFunction } from "./table.js";

/** @internal What the letters of a signature stand for in one call. */
export interface Binding {
  scalar: Type | undefined;
  /** N, or 0 while it is open. */
  count: number;
  first: Type;
  template: Type;
  types: TypeTable;
}

/** @internal */
export interface Pattern {
  /** Whether an argument fits, given those before it. */
  bind(type: Type, binding: Binding): boolean;
  /** The type itself, once S is settled. */
  resolve(binding: Binding, argument: Type): Type;
}

export interface Parameter {
  /** As the specification names it, such as `coords` or `array_index`. */
  readonly name: string;
  /** @internal */
  readonly pattern: Pattern;
  /** @internal */
  readonly demand: "const" | "uniform" | undefined;
  /** @internal */
  readonly range: readonly [number, number] | undefined;
}

export interface Overload {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  /** @internal */
  readonly result: Pattern;
  /** @internal */
  readonly text: string;
  /** @internal */
  readonly function: BuiltinFunction;
}

function bindScalar(scalar: Type, binding: Binding): boolean {
  binding.scalar = binding.scalar ? commonScalar(binding.scalar, scalar) : scalar;
  return binding.scalar !== undefined;
}

function scalarPattern(text: string): Pattern {
  if (text === "S") return { bind: bindScalar, resolve: (binding) => binding.scalar as Type };
  if (text === "int") {
    return {
      bind: (scalar) => (scalar.components & IS_INTEGER) !== 0,
      resolve: (_, scalar) => (scalar === ABSTRACT_INT ? I32 : scalar),
    };
  }
  if (text === "I") {
    return {
      bind: (scalar) => scalar === I32 || scalar === ABSTRACT_INT,
      resolve: (binding, scalar) => ((binding.scalar as Type).traits & ABSTRACT ? scalar : I32),
    };
  }
  const type = predeclaredNames().get(text)?.type as Type;
  return { bind: (scalar) => bestScalar(scalar, type.components) === type, resolve: () => type };
}

/** Scalars and vectors. A count of 0 is N, which must be at least `least`. */
function vectorPattern(scalar: Pattern, count: number, least: number): Pattern {
  return {
    bind(type, binding) {
      if (type.components === 0 || type.count < least) return false;
      if (count === 0) binding.count ||= type.count;
      return type.count === (count || binding.count) && scalar.bind(type.scalar, binding);
    },
    resolve: (binding, argument) => vectorOf(scalar.resolve(binding, argument.scalar), count || binding.count),
  };
}

/** An argument that is taken as it is. */
function exactly(bind: Pattern["bind"]): Pattern {
  return { bind, resolve: (_, argument) => argument };
}

function resultOnly(resolve: Pattern["resolve"]): Pattern {
  return { bind: () => false, resolve };
}

function pointerPattern(text: string): Pattern {
  const space = /^ptr<([a-z]+)/.exec(text)?.[1];
  const fits = (target: Type, binding: Binding): boolean => {
    if (text.includes("buffer")) return target.kind === "buffer";
    if (text.includes("array")) return target.kind === "array" && (target.traits & RUNTIME_SIZED) !== 0;
    if (!text.includes("atomic")) return (target.traits & CONSTRUCTIBLE) !== 0;
    const count = text.includes("vec2") ? 2 : 1;
    return target.kind === "atomic" && target.element.count === count && bindScalar(target.element.scalar, binding);
  };
  return exactly(
    (type, binding) => type.kind === "pointer" && (!space || type.space === space) && fits(type.element, binding),
  );
}

function parsePattern(text: string): Pattern {
  const [, head, inner] = /^(\w*)(?:<(.*)>)?$/.exec(text) as RegExpExecArray;
  if (head === "") return resultOnly(() => VOID);
  if (head === "R") return resultOnly((binding) => binding.template);
  if (head === "E") return resultOnly((binding) => binding.first.element);
  if (text === "ptr<AS, R, AM>") {
    return resultOnly(({ types, template, first }) => types.pointerTo(template, first.space!, first.access!));
  }
  if (head.startsWith("__")) {
    return resultOnly((binding) =>
      resultStruct(head.slice(2, -7), vectorOf(binding.scalar as Type, binding.count || 1)),
    );
  }
  if (head === "ptr") return pointerPattern(text);
  if (head.startsWith("sampler")) return exactly((type) => type.kind === "sampler" && type.name === head);
  if (head.startsWith("texture")) {
    const denied = inner?.endsWith("read") ? "write" : inner?.endsWith("write") ? "read" : "";
    return exactly(
      (type, binding) =>
        type.texture?.generator === head && type.access !== denied && bindScalar(type.element, binding),
    );
  }
  if (head.startsWith("mat")) {
    return {
      bind: (type, binding) =>
        type.kind === "matrix" &&
        (head !== "matCxC" || type.count === type.element.count) &&
        bindScalar(type.scalar, binding),
      resolve({ scalar, first: { count, element } }) {
        return head === "matRxC" ? matrixOf(scalar!, element.count, count) : matrixOf(scalar!, count, element.count);
      },
    };
  }
  if (head.startsWith("vec")) return vectorPattern(scalarPattern(inner), Number(head[3]) || 0, 2);
  return vectorPattern(scalarPattern(head === "T" ? "S" : head), head === "T" || head === "I" ? 0 : 1, 1);
}

/** The signatures that one with a list of textures stands for. */
function expandTextures(signature: string): string[] {
  const list = /\{(.*)\}(?: (read|write))?/.exec(signature);
  if (!list) return [signature];
  return list[1].split(" ").flatMap((shape) => {
    const { dimension, arrayed, class: kind } = textureShape(shape);
    const template = kind === "storage" ? `<F, ${list[2] ?? "A"}>` : kind === "sampled" ? "<S>" : "";
    const axes = Number(dimension[0]);
    const vector = (count: number, scalar: string): string => (count === 1 ? scalar : `vec${count}<${scalar}>`);
    const text = signature
      .replace(list[0], `texture_${shape}${template}`)
      .replace(/COORDS<(\w+)>/g, (_, scalar) => vector(axes || 3, scalar))
      .replace(", LAYER", arrayed ? ", array_index: int" : "")
      .replace("SIZE", vector(axes || 2, "u32"))
      .replace("TEXEL", kind === "depth" ? "f32" : "vec4<S>");
    const plain = text.replace(", OFFSET", "");
    return plain === text || !(axes > 1)
      ? [plain]
      : [plain, text.replace("OFFSET", `const offset: vec${axes}<i32> in -8..7`)];
  });
}

const patterns = /* @__PURE__ */ new Map<string, Pattern>();

function patternOf(text: string): Pattern {
  const pattern = patterns.get(text) ?? parsePattern(text);
  patterns.set(text, pattern);
  return pattern;
}

function parseParameter(text: string): Parameter {
  const [, demand, name, type, least, most] = /^(?:(const|uniform) )?(\w+): (.*?)(?: in (.+)\.\.(.+))?$/.exec(text)!;
  const range = least ? ([Number(least), Number(most)] as const) : undefined;
  return { name, pattern: patternOf(type), demand: demand as Parameter["demand"], range };
}

/** @internal */
export function parseOverloads(name: string, builtin: BuiltinFunction): Overload[] {
  return builtin.signatures
    .split("; ")
    .flatMap(expandTextures)
    .map((text) => {
      const [, list, result = ""] = /\((.*)\)(?: -> (.*))?/.exec(text)!;
      const parameters = list ? list.split(/, (?=[\w ]+:)/).map(parseParameter) : [];
      return { name, parameters, result: patternOf(result), text, function: builtin };
    });
}
