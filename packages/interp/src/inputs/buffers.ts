import { type Shader, type SpecValues, type Type, type VariableMode, withLayout, withoutArrays } from "@nir/core";
import type { MemoryBudget } from "../machine/fault.js";
import { quote } from "../machine/fault.js";
import { encode, KINDS, type Kind, readNumber, U8 } from "../memory/kinds.js";
import { Layout, type Leaf } from "../memory/layout.js";
import { Memory } from "../memory/memory.js";
import { bindingKey, PUSH_CONSTANTS } from "../memory/resources.js";
import type { BufferInput, BufferPart, ElementName, Inputs, NumberInput } from "./format.js";
import { mix, mixText, profileOf, seededBits } from "./seeded.js";

/** The size of a buffer whose type nothing declares. */
const UNTYPED_SIZE = 0x10000;

/** The least size of the buffer behind a seeded pointer. */
const POINTEE_SIZE = 0x400;

/** The modes whose contents an input can give. */
const DATA_MODES: readonly VariableMode[] = ["ubo", "ssbo", "push_const", "task_payload", "shader_record", "uniform"];

interface Run {
  readonly kind: Kind;
  readonly values: ArrayLike<NumberInput | null>;
  readonly size: number;
}

export function bufferRuns(input: BufferInput): Run[] {
  if (input instanceof Uint8Array) return [{ kind: U8, values: input, size: input.length }];
  return ([input].flat() as BufferPart[]).map((part) => {
    const kind = KINDS.find(({ name }) => name !== "bool" && part[name]) ?? U8;
    const values = part[kind.name as ElementName] ?? [];
    return { kind, values, size: Math.max(part.size ?? 0, values.length * kind.bytes) };
  });
}

/** One spelling for each key: `0.1` for `0.1[0]`, and an address in lower case without leading zeros. */
export function canonicalKey(key: string): string {
  return /^0x[\da-f]+$/i.test(key)
    ? `0x${BigInt(key).toString(16)}`
    : key.replace(/\[0\]$/, "").replace(/\b0+(?=\d)/g, "");
}

function bufferName(key: string): string {
  return key === PUSH_CONSTANTS ? `the ${key}` : `buffer ${/^[\w.[\]]+$/.test(key) ? key : quote(key)}`;
}

/**
 * What the buffers hold before a run. A component is made when it is first read, from the seed, the buffer's key, its
 * offset and its declared type. Where no type is declared, that first read says whether it is a float.
 */
export class Buffers {
  readonly given = new Map<string, BufferInput>();
  /** The keys of those with a component whose type came from a read: the seed alone does not reproduce them. */
  readonly guessed = new Set<string>();
  readonly made = new Map<string, Memory>();
  private readonly layout: Layout;
  /** For each binding, the types that the shaders give it, the first shader's first. */
  private readonly types = new Map<string, Type[]>();
  private readonly ranges: { key: string; start: bigint; end: bigint }[] = [];

  constructor(
    private readonly inputs: Inputs,
    shaders: readonly Shader[],
    spec: SpecValues,
    /** How many a run-time array holds. */
    private readonly elements: number,
    private readonly budget: MemoryBudget,
  ) {
    this.layout = new Layout("declared", spec, "ssbo");
    for (const shader of shaders) this.declare(shader);
    if (inputs.pushConstants) this.given.set(PUSH_CONSTANTS, inputs.pushConstants);
    for (const [spelt, input] of Object.entries(inputs.buffers ?? {})) {
      const key = canonicalKey(spelt);
      this.given.set(key, input);
      if (key.startsWith("0x"))
        this.ranges.push({ key, start: BigInt(key), end: BigInt(key) + BigInt(this.givenSize(key)) });
    }
  }

  /** Of variables that alias one binding, the largest comes first, so that their order does not matter. */
  private declare(shader: Shader): void {
    const declared = shader.variables.flatMap((variable) => {
      const { mode } = variable;
      const type = mode === "ubo" || mode === "ssbo" ? withLayout(withoutArrays(variable.type), mode) : variable.type;
      // What a heap holds is known only from how it is read.
      const isData =
        DATA_MODES.includes(mode) && !(mode === "uniform" && variable.form) && this.layout.sizeWith(type, 1) > 0;
      const kind = isData ? (this.layout.leafAt(type, 0)?.kind.code ?? 0) : 0;
      return isData ? [{ key: bindingKey(variable), type, kind, size: this.layout.sizeWith(type, this.elements) }] : [];
    });
    for (const { key, type } of declared.sort((a, b) => b.size - a.size || a.kind - b.kind))
      this.types.set(key, [...(this.types.get(key) ?? []), type]);
  }

  private typesOf(key: string): readonly Type[] {
    return this.types.get(key.replace(/\[\d+\]$/, "")) ?? [];
  }

  /** The declared component that covers a byte. */
  leafAt(key: string, offset: number): Leaf | undefined {
    const [type] = this.typesOf(key);
    return type && this.layout.leafAt(type, offset);
  }

  /** The buffer that holds a device address, and the offset within it. Every 4 GiB that the caller left free has one. */
  locate(high: number, low: number): [key: string, offset: number] {
    const address = (BigInt(high) << 32n) | BigInt(low);
    const range = this.ranges.find(({ start, end }) => address >= start && address < end);
    return range ? [range.key, Number(address - range.start)] : [`0x${(address - BigInt(low)).toString(16)}`, low];
  }

  get(key: string): Memory {
    let memory = this.made.get(key);
    if (!memory) {
      const size = this.sizeOf(key);
      const hash = mixText(this.inputs.seed ?? 0, key);
      this.budget.charge(size * 3, bufferName(key));
      memory = new Memory(bufferName(key), size, (own, offset, kind) => this.generate(own, key, hash, offset, kind));
      this.fill(memory, key);
      this.made.set(key, memory);
    }
    return memory;
  }

  givenSize(key: string): number {
    return bufferRuns(this.given.get(key)!).reduce((total, { size }) => total + size, 0);
  }

  /** The keys of the buffers that end in a run-time array, each with the size at which that has some elements. */
  sizesWith(elements: number): [key: string, size: number][] {
    return [...this.types].flatMap(([key, types]) => {
      const [least, size] = [0, elements].map((n) => Math.max(...types.map((type) => this.layout.sizeWith(type, n))));
      return size > least && /^\d/.test(key) ? [[key, size]] : [];
    });
  }

  sizeOf(key: string): number {
    const types = this.typesOf(key);
    const isGiven = this.given.has(key);
    if (!types.length && !isGiven) return UNTYPED_SIZE;
    const declared = types.map((type) => this.layout.sizeWith(type, isGiven ? 0 : this.elements));
    // A shader may step a pointer past what it is declared to point to.
    return Math.max(isGiven ? this.givenSize(key) : key.startsWith("0x") ? POINTEE_SIZE : 0, ...declared);
  }

  private fill(memory: Memory, key: string): void {
    const input = this.given.get(key);
    if (input instanceof Uint8Array) memory.supplyBytes(input);
    else if (input) {
      let offset = 0;
      for (const { kind, values, size } of bufferRuns(input)) {
        for (let i = 0; i < values.length; i++)
          if (values[i] !== null) memory.supply(offset + i * kind.bytes, kind, encode(kind, readNumber(values[i]!)!));
        offset += size;
      }
    }
  }

  private generate(memory: Memory, key: string, hash: number, start: number, read: Kind): void {
    const profile = profileOf(this.inputs.seed ?? 0);
    for (let offset = start; offset < start + read.bytes; offset++) {
      if (!memory.isUntouched(offset)) continue;
      const leaf = this.leafAt(key, offset);
      const at = leaf?.offset ?? start;
      const own = mix(hash, at);
      if (!leaf) this.guessed.add(key);
      if (leaf?.type.kind !== "pointer")
        memory.supply(at, leaf?.kind ?? read, seededBits(profile, own, leaf?.kind ?? read));
      else {
        // Every seeded pointer leads to a buffer of its own.
        const address = BigInt((own >>> 17) * 2 + 1 + (own & 0x7fff0000)) << 32n;
        const { pointee, stride } = leaf.type;
        const type: Type = stride ? { kind: "array", element: pointee, length: 0, stride } : pointee;
        this.types.set(`0x${address.toString(16)}`, [type]);
        memory.supply(at, leaf.kind, address);
      }
    }
  }
}
