import { type Constant, evaluateConstant } from "./constants.js";
import { enumName } from "./grammar.js";
import { decodeModule, type Instruction, type Module, stringAt } from "./module.js";
import type { Decorations, ImageType, Scalar, Type } from "./types.js";

export interface Variable {
  readonly name: string;
  readonly storage: string;
  readonly type: Type;
  readonly decorations: Decorations;
  /** An image or a sampler that reaches a depth comparison. */
  readonly compared: boolean;
}

export interface EntryPoint {
  readonly name: string;
  readonly model: string;
  /** Execution modes, with the workgroup size under `LocalSize` however the module spells it. */
  readonly modes: ReadonlyMap<string, Constant>;
  readonly inputsAndOutputs: readonly Variable[];
}

export interface SpecConstant {
  readonly id: number;
  readonly name: string;
  readonly type: Scalar;
  readonly words: readonly number[];
}

/** What a module shows to the outside, found without any of the product's code. */
export interface Reflection {
  readonly module: Module;
  readonly capabilities: ReadonlySet<string>;
  readonly entryPoints: readonly EntryPoint[];
  /** Descriptors and push constants. */
  readonly resources: readonly Variable[];
  readonly specConstants: readonly SpecConstant[];
  /** The names of all decorations and built-ins in the module. */
  readonly decorations: ReadonlySet<string>;
}

/** The words of specialisation constants, by id. */
export type Specialization = ReadonlyMap<number, readonly number[]>;

const RESOURCE_CLASSES = ["UniformConstant", "Uniform", "StorageBuffer", "PushConstant"];
const PASSES_HANDLES_ON = ["Load", "AccessChain", "InBoundsAccessChain", "CopyObject", "Image"];

/** Names and decorations, keyed by `id` or `id.member`. */
class Annotations {
  readonly all = new Set<string>();
  private readonly names = new Map<string, string>();
  private readonly decorations = new Map<string, Map<string, readonly number[]>>();

  constructor(instructions: readonly Instruction[]) {
    for (const { op, operands } of instructions) {
      const at = op.startsWith("Member") ? 2 : 1;
      const key = operands.slice(0, at).join(".");
      if (op === "Name" || op === "MemberName") this.names.set(key, stringAt(operands, at)[0]);
      if (op !== "Decorate" && op !== "MemberDecorate") continue;
      const name = enumName("Decoration", operands[at]);
      this.decorations.set(key, (this.decorations.get(key) ?? new Map()).set(name, operands.slice(at + 1)));
      this.all.add(name === "BuiltIn" ? enumName(name, operands[at + 1]) : name);
    }
  }

  of(key: number | string): { name: string; decorations: Decorations } {
    return { name: this.names.get(`${key}`) ?? "", decorations: this.decorations.get(`${key}`) ?? new Map() };
  }
}

/** The ids from which a handle flows into a depth comparison. */
function comparedHandles(instructions: readonly Instruction[]): Set<number> {
  const origins = new Map<number, number[]>();
  const flow = (to: number, ...from: number[]): unknown => origins.set(to, [...(origins.get(to) ?? []), ...from]);
  const starts = new Map(instructions.map(({ id }, index) => [id, index]));
  const compared = new Set<number>();
  for (const { op, id, operands } of instructions) {
    if (op.includes("Dref")) compared.add(operands[0]);
    else if (op === "SampledImage") flow(id, ...operands);
    else if (op === "Store") flow(operands[0], operands[1]);
    else if (PASSES_HANDLES_ON.includes(op)) flow(id, operands[0]);
    else if (op === "FunctionCall") {
      const start = starts.get(operands[0]) ?? 0;
      for (let i = 1; i < operands.length; i++) flow(instructions[start + i].id, operands[i]);
    }
  }
  for (const id of compared) for (const origin of origins.get(id) ?? []) compared.add(origin);
  return compared;
}

function declareType(
  { op, id, operands }: Instruction,
  types: ReadonlyMap<number, Type>,
  constants: ReadonlyMap<number, Constant>,
  annotations: Annotations,
): Type {
  const typeOf = (operand: number): Type => types.get(operand) ?? { kind: "other" };
  const first = typeOf(operands[0]);
  const stride = annotations.of(id).decorations.get("ArrayStride")?.[0];
  switch (op) {
    case "TypeBool":
      return { kind: "bool", bits: 32 };
    case "TypeInt":
      return { kind: operands[1] ? "int" : "uint", bits: operands[0] };
    case "TypeFloat":
      return { kind: "float", bits: operands[0] };
    case "TypeVector":
      return { kind: "vector", element: first as Scalar, length: operands[1] };
    case "TypeMatrix": {
      const { element, length } = first as Extract<Type, { kind: "vector" }>;
      return { kind: "matrix", element, rows: length, columns: operands[1] };
    }
    case "TypeArray": {
      const { words, specIds } = constants.get(operands[1]) as Constant;
      return { kind: "array", element: first, length: words[0], specIds, stride };
    }
    case "TypeRuntimeArray":
      return { kind: "array", element: first, length: 0, specIds: [], stride };
    case "TypeStruct": {
      const members = operands.map((member, index) => ({ ...annotations.of(`${id}.${index}`), type: typeOf(member) }));
      return { kind: "struct", ...annotations.of(id), members };
    }
    case "TypePointer":
      return { kind: "pointer", storage: enumName("StorageClass", operands[0]), pointee: () => typeOf(operands[1]) };
    case "TypeImage":
      return {
        kind: "image",
        texel: first as Scalar,
        dim: enumName("Dim", operands[1]),
        depth: operands[2],
        arrayed: operands[3] === 1,
        multisampled: operands[4] === 1,
        storage: operands[5] === 2,
        format: enumName("ImageFormat", operands[6]),
        combined: false,
      };
    case "TypeSampledImage":
      return { ...(first as ImageType), combined: true };
    default:
      return { kind: op === "TypeSampler" ? "sampler" : "other" };
  }
}

function executionModes(
  instructions: readonly Instruction[],
  entry: number,
  constants: ReadonlyMap<number, Constant>,
): Map<string, Constant> {
  const modes = new Map<string, Constant>();
  for (const { op, operands } of instructions) {
    if (!op.startsWith("ExecutionMode") || operands[0] !== entry) continue;
    const name = enumName("ExecutionMode", operands[1]);
    const rest = operands.slice(2);
    const ids = { op: "ConstantComposite", type: 0, id: 0, operands: rest };
    const value = op === "ExecutionMode" ? { words: rest, specIds: [] } : evaluateConstant(ids, constants);
    // The float controls may be given once for each width.
    modes.set(/Denorm|Rounding|SignedZero/.test(name) ? `${name}${rest[0]}` : name.replace(/Id$/, ""), value);
  }
  return modes;
}

/** Reflects a valid module, with array lengths and workgroup sizes as they are under `specialization`. */
export function reflect(bytes: Uint8Array, specialization: Specialization = new Map()): Reflection {
  const module = decodeModule(bytes);
  const { instructions } = module;
  const annotations = new Annotations(instructions);
  const compared = comparedHandles(instructions);
  const types = new Map<number, Type>();
  const constants = new Map<number, Constant>();
  const variables = new Map<number, Variable>();
  const specConstants: SpecConstant[] = [];
  const capabilities = new Set<string>();
  let workgroupSize: Constant | undefined;

  for (const instruction of instructions) {
    const { op, id, operands } = instruction;
    if (op === "Function") break;
    const { name, decorations } = annotations.of(id);
    const type = types.get(instruction.type);
    if (op === "Capability") capabilities.add(enumName(op, operands[0]));
    else if (op === "TypeForwardPointer") {
      const pointee = (): Type => (types.get(operands[0]) as Extract<Type, { kind: "pointer" }>).pointee();
      types.set(operands[0], { kind: "pointer", storage: enumName("StorageClass", operands[1]), pointee });
    } else if (op.startsWith("Type")) types.set(id, declareType(instruction, types, constants, annotations));
    else if (op === "Variable" && type?.kind === "pointer") {
      variables.set(id, { name, decorations, storage: type.storage, type: type.pointee(), compared: compared.has(id) });
    } else if (/^(Spec)?Constant/.test(op)) {
      let value = evaluateConstant(instruction, constants);
      const specId = decorations.get("SpecId")?.[0];
      if (specId !== undefined) {
        value = { words: specialization.get(specId) ?? value.words, specIds: [specId] };
        specConstants.push({ id: specId, name, type: type as Scalar, words: value.words });
      }
      if (decorations.has("BuiltIn")) workgroupSize = value;
      constants.set(id, value);
    }
  }

  const entryPoints = instructions
    .filter(({ op }) => op === "EntryPoint")
    .map(({ operands }): EntryPoint => {
      const [name, next] = stringAt(operands, 2);
      const model = enumName("ExecutionModel", operands[0]);
      const modes = executionModes(instructions, operands[1], constants);
      if (workgroupSize && /Compute|Task|Mesh/.test(model)) modes.set("LocalSize", workgroupSize);
      const listed = [...new Set(operands.slice(next))].flatMap((id) => variables.get(id) ?? []);
      const inputsAndOutputs = listed.filter(({ storage }) => storage === "Input" || storage === "Output");
      return { name, model, modes, inputsAndOutputs };
    });
  const resources = [...variables.values()].filter(({ storage }) => RESOURCE_CLASSES.includes(storage));
  return { module, capabilities, entryPoints, resources, specConstants, decorations: annotations.all };
}
