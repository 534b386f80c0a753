import {
  arrayLayout,
  type DataLayout,
  type Feature,
  type LocatedValue,
  type Override,
  type EntryPoint as ReflectedEntryPoint,
  type Reflection,
  StructTable,
  type VertexFormat,
} from "@nir/source";
import { evaluateOverrides } from "../constants/overrides.js";
import { checkOrThrow, pickNamed } from "../error.js";
import type { EntryPoint, Settings, WgslModule } from "../syntax/tree.js";
import { F16, HAS_BOOL, I32, type Type, U32 } from "../types/types.js";
import type { WgslOptions } from "../validate.js";
import { reflectResources } from "./resources.js";

export interface ReflectWgslOptions extends Pick<WgslOptions, "features" | "file"> {
  /** The entry points to describe, with what they use. By default, all. */
  readonly entryPoint?: string | readonly string[];
}

type Evaluate = ReturnType<typeof evaluateOverrides>;

/** With the short names of vectors and matrices, as the WGSL writer has them. */
function typeName({ name }: Type): string {
  return name.replace(/(?<=\d)<(?:f16|([fiu])32)>/, (_, letter = "h") => letter);
}

/** Gives a function that describes a type, and adds the structs in it to the table. */
function describeInto(table: StructTable): (type: Type) => DataLayout {
  const structs = new Map<Type, DataLayout>();
  const layoutOf = (type: Type): DataLayout => {
    const { kind, size, stride } = type;
    if (kind === "array") return arrayLayout(layoutOf(type.element), type.count, stride);
    if (kind !== "struct") return { type: typeName(type), size, ...(kind === "matrix" && { stride }) };
    if (!structs.has(type)) {
      const members = type.members.map(({ name, offset, type }) => ({ name, offset, ...layoutOf(type) }));
      structs.set(type, table.add(type.name, size, members));
    }
    return structs.get(type)!;
  };
  return layoutOf;
}

function vertexFormat({ scalar, count }: Type): VertexFormat {
  const kind = scalar === F16 ? "float16" : scalar === I32 ? "sint32" : scalar === U32 ? "uint32" : "float32";
  return (count > 1 ? `${kind}x${scalar === F16 && count === 3 ? 4 : count}` : kind) as VertexFormat;
}

interface Port {
  readonly name: string;
  readonly type: Type;
  readonly settings: Settings;
}

function locatedValues(ports: readonly Port[], areAttributes: boolean): LocatedValue[] {
  return ports
    .flatMap<Port>((port) => (port.type.kind === "struct" ? port.type.members : port))
    .flatMap(({ name, type, settings: { location, interpolation, sampling, blendSrc } }) =>
      location === undefined
        ? []
        : {
            name: name || `location${location}`,
            originalName: name,
            location,
            type: typeName(type),
            ...(interpolation && { interpolate: interpolation + (sampling ? `, ${sampling}` : "") }),
            ...(areAttributes && { format: vertexFormat(type) }),
            ...(blendSrc !== undefined && { blendSource: blendSrc }),
          },
    );
}

function describeEntryPoint({ declaration, stage }: EntryPoint, evaluate: Evaluate): ReflectedEntryPoint {
  const { name, type, parameters, settings, resultSettings } = declaration;
  const sizes = settings.workgroupSize;
  const workgroupSize = sizes && [0, 1, 2].map((axis) => (sizes[axis] ? Number(evaluate(sizes[axis])) : 1));
  return {
    name,
    originalName: name,
    stage,
    ...(workgroupSize?.every(Number.isFinite) && { workgroupSize }),
    inputs: locatedValues(parameters, stage === "vertex"),
    outputs: locatedValues([{ name: "", type, settings: resultSettings }], false),
  };
}

function describeOverrides({ declarations }: WgslModule, evaluate: Evaluate): Override[] {
  return declarations.flatMap((declaration) => {
    if (declaration.kind !== "override") return [];
    const { name, type, initializer } = declaration;
    const { id } = declaration.settings;
    const value = initializer && (evaluate(initializer) as number | boolean | undefined);
    return {
      ...(id !== undefined && { id }),
      name,
      originalName: name,
      type: type.name,
      ...(value !== undefined && { default: value }),
      ...(!initializer && { required: true }),
    };
  });
}

/** Whether a struct could be what a buffer holds, and is not one of a stage's inputs or outputs. */
function isData({ traits, members }: Type): boolean {
  return !(traits & HAS_BOOL) && members.every(({ settings }) => settings.location === undefined && !settings.builtin);
}

/** Whether a struct could be what a vertex buffer holds: a vertex shader takes it, and all its members are attributes. */
function isVertex(type: Type, { entryPoints }: WgslModule): boolean {
  return (
    type.members.every(({ settings }) => !settings.builtin) &&
    entryPoints.some((it) => it.stage === "vertex" && it.declaration.parameters.some((own) => own.type === type))
  );
}

export function reflectModule(module: WgslModule, entryPoints: readonly EntryPoint[]): Reflection {
  const table = new StructTable();
  const layoutOf = describeInto(table);
  for (const { kind, type } of module.ordered)
    if (kind === "struct" && (isData(type) || isVertex(type, module))) layoutOf(type);
  const features = new Set(
    [...module.enabled].map((name) => (name === "f16" ? "shader-f16" : name.replaceAll("_", "-")) as Feature),
  );
  const resources = reflectResources(module, entryPoints, layoutOf, features);
  const evaluate = evaluateOverrides(module);
  return {
    features: [...features].sort(),
    entryPoints: entryPoints.map((entryPoint) => describeEntryPoint(entryPoint, evaluate)),
    ...resources,
    overrides: describeOverrides(module, evaluate),
    structs: table.structs,
  };
}

/** What a host needs to build a pipeline from WGSL and to fill its buffers. Throws a `WgslError` if the source is invalid. */
export function reflectWgsl(source: string, { features, file, entryPoint }: ReflectWgslOptions = {}): Reflection {
  const [module] = checkOrThrow(source, { features, file });
  const all = module.entryPoints;
  return reflectModule(
    module,
    entryPoint === undefined ? all : pickNamed(all, (it) => it.declaration.name, entryPoint, "entry point"),
  );
}
