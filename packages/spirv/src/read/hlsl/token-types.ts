import { Capability, Decoration, Op, StorageClass } from "../../grammar/enums.js";
import { type Instruction, type Listing, storageOf } from "./listing.js";

/** `OpTypeAccelerationStructureKHR` is a handle like the others. */
const HANDLES: readonly number[] = [Op.TypeImage, Op.TypeSampler, Op.TypeSampledImage, 5341];
const VARIABLE_POINTERS: readonly number[] = [Capability.VariablePointers, Capability.VariablePointersStorageBuffer];
/** A token is a vector. */
const MAX_INDICES = 3;

export function isArray(type: Instruction | undefined): type is Instruction {
  return type?.op === Op.TypeArray || type?.op === Op.TypeRuntimeArray;
}

export function isLocalStorage(storage: number): boolean {
  return storage === StorageClass.Function || storage === StorageClass.Private;
}

/** Finds the types of resources, and makes the types that hold resources hold tokens instead. */
export class TokenTypes {
  /** The components of a token: the number of a site, and an index for each level of the deepest array of resources. */
  readonly width: number;
  /** What a pointer to a local or private variable pointed to, if that has changed. */
  readonly pointees = new Map<number, number>();
  uint = 0;
  token = 0;
  /** Handles, and pointers to descriptors or arrays of them. */
  private readonly resources = new Set<number>();
  /** What each type that holds resources is as data. */
  private readonly twins = new Map<number, number>();
  /** Types that differ only in names, layout or the details of an image have one shape. */
  private readonly shapes = new Map<number, number>();

  constructor(private readonly listing: Listing) {
    const blocks = new Set<number>();
    const depths = new Map<number, number>();
    const numbers = new Map<string, number>();
    let deepest = 0;
    let hasVariablePointers = false;
    for (const { op, id, operands } of listing.instructions) {
      const [first, second] = operands;
      if (op === Op.Capability) hasVariablePointers ||= VARIABLE_POINTERS.includes(first);
      else if (op === Op.Decorate && (second === Decoration.Block || second === Decoration.BufferBlock))
        blocks.add(first);
      if (!HANDLES.includes(op) && (op < Op.TypeBool || op > Op.TypePointer)) continue;
      const key = this.describe(op, operands).join();
      if (!numbers.has(key)) numbers.set(key, numbers.size + 1);
      this.shapes.set(id, op === Op.TypePointer ? this.shapeOf(second) : numbers.get(key)!);
      if (HANDLES.includes(op)) this.resources.add(id);
      if (HANDLES.includes(op) || blocks.has(id)) depths.set(id, 0);
      else if (isArray(listing.get(id)) && depths.has(first)) depths.set(id, depths.get(first)! + 1);
      else if (op === Op.TypePointer && depths.has(second)) {
        const isBuffer =
          first === StorageClass.Uniform || (first === StorageClass.StorageBuffer && !hasVariablePointers);
        if (!isBuffer && first !== StorageClass.UniformConstant) continue;
        this.resources.add(id);
        deepest = Math.max(deepest, depths.get(second)!);
      }
    }
    this.width = 1 + Math.min(deepest, MAX_INDICES);
  }

  private describe(op: Op, operands: readonly number[]): number[] {
    const [element, dim, , arrayed, multisampled, usage] = operands;
    if (op === Op.TypeImage) return [op, this.shapeOf(element), dim, arrayed, multisampled, usage];
    if (op <= Op.TypeFloat) return [op, ...operands];
    if (op === Op.TypeStruct) return [op, ...operands.map((member) => this.shapeOf(member))];
    const length = op === Op.TypeArray ? this.listing.get(operands[1])?.operands[0] : operands[1];
    return [op, this.shapeOf(element), length ?? 0];
  }

  /** A pointer has the shape of what it points to. */
  shapeOf(type: number): number {
    return this.shapes.get(type) ?? 0;
  }

  isResource(type: number): boolean {
    return this.resources.has(type);
  }

  holdsResources(type: number): boolean {
    return this.twins.has(type) || this.resources.has(type);
  }

  asData(type: number): number {
    return this.resources.has(type) ? this.token : (this.twins.get(type) ?? type);
  }

  /** Declares the token, and changes what holds resources. Only an array of handles is also needed as it was. */
  rewrite(): void {
    const { listing, twins } = this;
    const first = listing.instructions.find(({ id }) => this.shapes.has(id))!;
    this.uint = listing.declare(first, Op.TypeInt, 0, [32, 0]);
    this.token = this.width > 1 ? listing.declare(first, Op.TypeVector, 0, [this.uint, this.width]) : this.uint;
    for (const type of listing.instructions) {
      const { op, id, operands } = type;
      if (op === Op.TypeStruct && operands.some((member) => this.holdsResources(member))) {
        type.operands = operands.map((member) => this.asData(member));
        twins.set(id, id);
      } else if (op === Op.TypeArray && this.holdsResources(operands[0])) {
        const changed = [this.asData(operands[0]), operands[1]];
        const isOfHandles = storageOf(listing.get(operands[0])) < 0 && twins.get(operands[0]) !== operands[0];
        if (!isOfHandles) type.operands = changed;
        twins.set(id, isOfHandles ? listing.addAfter(type, op, 0, changed) : id);
      } else if (isLocalStorage(storageOf(type)) && this.holdsResources(operands[1])) {
        this.pointees.set(id, operands[1]);
        operands[1] = this.asData(operands[1]);
      }
    }
  }
}
