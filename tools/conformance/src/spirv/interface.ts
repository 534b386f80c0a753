import { enumName, withImpliedCapabilities } from "./grammar.js";
import type { Reflection, Variable } from "./reflect.js";
import { type Decorations, type Type, withoutArrays } from "./types.js";

/** Decorations of values, which an optimiser may drop with their instruction but never invents. */
const VALUE_DECORATIONS = ["NonUniform", "NoContraction", "RelaxedPrecision", "Invariant"];
const DESCRIPTOR_KINDS = ["UniformBuffer", "StorageBuffer", "SampledImage", "StorageImage"];

function describeDecorations(decorations: Decorations): string {
  const words = [...decorations].map(([name, operands]) =>
    name === "BuiltIn" ? enumName(name, operands[0]) : [name, ...operands].join("="),
  );
  return words.sort().join(" ");
}

/** One line for each part of a type. Each struct behind a pointer is described once, since pointers may form cycles. */
function describeType(path: string, type: Type, lines: string[], followed: Set<Type>): void {
  switch (type.kind) {
    case "array":
      lines.push(`${path}: array of ${type.length}, stride ${type.stride}, specialised by [${type.specIds}]`);
      describeType(`${path}[]`, type.element, lines, followed);
      break;
    case "struct":
      lines.push(`${path}: struct "${type.name}" ${describeDecorations(type.decorations)}`);
      type.members.forEach((member, index) => {
        lines.push(`${path}.${index}: member "${member.name}" ${describeDecorations(member.decorations)}`);
        describeType(`${path}.${index}`, member.type, lines, followed);
      });
      break;
    case "pointer": {
      const pointee = type.pointee();
      lines.push(`${path}: pointer to ${type.storage}`);
      if (!followed.has(pointee)) describeType(`${path}*`, pointee, lines, new Set(followed).add(pointee));
      break;
    }
    default:
      lines.push(`${path}: ${JSON.stringify(type).replaceAll('"', "")}`);
  }
}

function describeInterface({ module, entryPoints, resources, specConstants }: Reflection): string[] {
  const lines = [`SPIR-V ${module.version >> 16}.${(module.version >> 8) & 0xff}`];
  const describeVariable = (owner: string, { storage, name, decorations, type }: Variable): void =>
    describeType(`${owner}${storage} "${name}" (${describeDecorations(decorations)})`, type, lines, new Set());
  for (const { op, operands } of module.instructions) {
    if (op === "MemoryModel") lines.push(`${enumName("AddressingModel", operands[0])} ${enumName(op, operands[1])}`);
  }
  for (const { model, name, modes, inputsAndOutputs } of entryPoints) {
    const owner = `${model} "${name}" `;
    lines.push(owner);
    for (const [mode, { words, specIds }] of modes) lines.push(`${owner}${mode} ${words} specialised by [${specIds}]`);
    for (const variable of inputsAndOutputs) describeVariable(owner, variable);
  }
  for (const variable of resources) describeVariable("", variable);
  for (const { id, name, type, words } of specConstants) {
    lines.push(`specialisation constant ${id} "${name}": ${type.kind}${type.bits} = ${words}`);
  }
  return lines;
}

/** The lines of `from` that are left when each line of `other` has cancelled one. */
function surplus(from: readonly string[], other: readonly string[]): string[] {
  const counts = new Map<string, number>();
  for (const line of other) counts.set(line, (counts.get(line) ?? 0) + 1);
  return from.filter((line) => {
    const left = counts.get(line) ?? 0;
    counts.set(line, left - 1);
    return left <= 0;
  });
}

function leavingOps({ module }: Reflection): Set<string> {
  const ops = module.instructions.map(({ op }) => op);
  return new Set(ops.filter((op) => /^(Kill|TerminateInvocation|DemoteToHelperInvocation)$/.test(op)));
}

/** Capabilities that Vulkan requires for what a module does, but which compilers forget and spirv-val does not ask for. */
function undeclaredNeeds({ resources, entryPoints, decorations }: Reflection): string[] {
  const cubeArrays = resources.some(({ type }) => {
    const inner = withoutArrays(type);
    return inner.kind === "image" && inner.dim === "Cube" && inner.arrayed;
  });
  const builtIns = entryPoints
    .flatMap(({ inputsAndOutputs }) => inputsAndOutputs)
    .map((variable) => enumName("BuiltIn", variable.decorations.get("BuiltIn")?.[0] ?? -1));
  return [
    ...(cubeArrays ? ["SampledCubeArray"] : []),
    ...builtIns.filter((name) => name === "ClipDistance" || name === "CullDistance"),
    ...(decorations.has("NonUniform") ? DESCRIPTOR_KINDS.map((kind) => `${kind}ArrayNonUniformIndexing`) : []),
  ];
}

/**
 * The ways in which `output` is no drop-in replacement for `original`: a changed interface, a device feature that the
 * original did not need, or a kind of decoration or discard that came from nowhere or, without optimisation, vanished.
 */
export function interfaceDifferences(original: Reflection, output: Reflection, optimized: boolean): string[] {
  const traits = (reflection: Reflection): string[] => [
    ...VALUE_DECORATIONS.filter((name) => reflection.decorations.has(name)),
    ...leavingOps(reflection),
  ];
  const before = describeInterface(original);
  const after = describeInterface(output);
  const allowed = withImpliedCapabilities([...original.capabilities, ...undeclaredNeeds(original)]);
  const lost = [...surplus(before, after), ...(optimized ? [] : surplus(traits(original), traits(output)))];
  const gained = [
    ...surplus(after, before),
    // Invariance is kept by forbidding contraction in what feeds the output.
    ...surplus(traits(output), [
      ...traits(original),
      ...(original.decorations.has("Invariant") ? ["NoContraction"] : []),
    ]),
    ...[...output.capabilities].filter((name) => !allowed.has(name)).map((name) => `capability ${name}`),
  ];
  return [...lost.map((line) => `lost   ${line}`), ...gained.map((line) => `gained ${line}`)];
}
