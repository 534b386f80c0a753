// A claim is made from IR, so that what is proved is what the optimiser's own code builds.
import {
  type AluOp,
  type BitSize,
  Builder,
  constValue,
  createShader,
  type Def,
  floatToBits,
  type If,
  type IntrinsicInstr,
  intToBits,
  type PhiInstr,
  prevNode,
  reductionIdentity,
} from "@nir/core";
import { Program, type Slot } from "../program.js";

/** A subgroup is taken to be one quad, all of it active. */
export const LANES = [0, 1, 2, 3] as const;

/** A shader under construction, and the program that its values come to. */
export class Scene {
  readonly b = new Builder(createShader("fragment"));
  readonly program = new Program();
  private readonly inputs = new Map<Def, { readonly name: string; readonly mayBeUndefined: boolean }>();
  private readonly read = LANES.map(() => new Map<Def, readonly Slot[]>());

  /** A value about which no pass knows anything. */
  input(name: string, bitSize: BitSize, numComponents = 1, mayBeUndefined = false): Def {
    const def = this.b.intrinsic("load_input", [this.b.int(0)], { base: this.inputs.size, numComponents, bitSize });
    this.inputs.set(def, { name, mayBeUndefined });
    return def;
  }

  /** Keeps a value alive. After a pass, the function that it returns gives what took the value's place. */
  output(def: Def): () => Def {
    const store = this.b.intrinsic("store_output", [def, this.b.int(0)]);
    return () => store.srcs[0].def;
  }

  /** Call it after a pass, which may have changed the sources of values that were read before. */
  forget(): void {
    for (const known of this.read) known.clear();
  }

  /** The components of a value in one lane. */
  slots(def: Def, lane = 0): readonly Slot[] {
    const slots = this.read[lane].get(def) ?? this.translate(def, lane);
    this.read[lane].set(def, slots);
    return slots;
  }

  private translate(def: Def, lane: number): readonly Slot[] {
    const { program } = this;
    const components = Array.from({ length: def.numComponents }, (_, i) => i);
    const input = this.inputs.get(def);
    if (input) {
      const name = (i: number): string =>
        `${input.name}${def.numComponents > 1 ? `[${i}]` : ""}${lane ? ` in lane ${lane}` : ""}`;
      return components.map((i) => program.input(name(i), def.bitSize, input.mayBeUndefined));
    }
    if (def.kind === "load_const") return def.values.map((bits) => program.constant(bits, def.bitSize));
    if (def.kind === "phi") return this.phi(def, lane);
    if (def.kind === "intrinsic") return [this.intrinsic(def, lane)];
    if (def.kind !== "alu") throw new Error(`a claim cannot hold ${def.op}`);
    const operands = def.srcs.map((src) => src.swizzle.map((i) => this.slots(src.def, lane)[i]));
    if (def.op === "mov" || def.info.family === "vec") return operands.flat();
    if (def.info.output.components) return program.apply(def.op, operands);
    return components.map((i) => program.scalar(def.op, ...operands.map((slots) => slots[i])));
  }

  /** A phi after an `if`. */
  private phi({ block, srcs }: PhiInstr, lane: number): readonly Slot[] {
    const node = prevNode(block) as If;
    const [condition] = this.slots(node.condition.def, lane);
    const [whenTrue, whenFalse] = [node.thenList, node.elseList].map((list) =>
      this.slots(srcs.find(({ pred }) => pred === list.last)!.def, lane),
    );
    return whenTrue.map((slot, i) => this.program.scalar("bcsel", condition, slot, whenFalse[i]));
  }

  private intrinsic(instr: IntrinsicInstr, lane: number): Slot {
    const { program } = this;
    const { srcs, indices, bitSize } = instr;
    const inLane = (other: number): Slot => this.slots(srcs[0].def, other)[0];
    const combine = (op: AluOp, slots: readonly Slot[]): Slot => slots.reduce((a, b) => program.scalar(op, a, b));
    const int = (value: number): Slot => program.constant(intToBits(value, 32), 32);
    const frontFace = (): Slot => program.input("front face", 1);
    const sampleMask = (): Slot => program.input("sample mask", 32);
    switch (instr.op) {
      case "load_front_face":
        return frontFace();
      case "load_front_face_fsign":
        return program.scalar("bcsel", frontFace(), ...[1, -1].map((x) => program.constant(floatToBits(x, 32), 32)));
      case "load_sample_mask_in":
        return sampleMask();
      case "load_helper_invocation":
        // A lane starts as a helper exactly when it covers no sample.
        return program.scalar("ult", sampleMask(), int(1));
      case "quad_broadcast":
        return inLane(Number(constValue(srcs[1].def)) & 3);
      case "quad_swap_horizontal":
        return inLane([1, 0, 3, 2][lane]);
      case "quad_swap_vertical":
        return inLane([2, 3, 0, 1][lane]);
      case "quad_swap_diagonal":
        return inLane([3, 2, 1, 0][lane]);
      case "quad_swizzle_amd":
        return inLane(Math.floor(indices.swizzleMask! / 4 ** lane) % 4);
      case "quad_vote_all":
        return combine("iand", LANES.map(inLane));
      case "quad_vote_any":
        return combine("ior", LANES.map(inLane));
      case "shuffle": {
        const [index] = this.slots(srcs[1].def, lane);
        const pick = (rest: Slot, other: number): Slot =>
          program.scalar("bcsel", program.scalar("ieq", index, int(other)), inLane(other), rest);
        return LANES.reduce<Slot>(pick, program.input("a lane that does not exist", bitSize, true));
      }
      case "exclusive_scan":
        return lane
          ? combine(indices.reductionOp!, LANES.slice(0, lane).map(inLane))
          : program.constant(reductionIdentity(indices.reductionOp!, bitSize), bitSize);
      case "inclusive_scan":
        return combine(indices.reductionOp!, LANES.slice(0, lane + 1).map(inLane));
      default:
        throw new Error(`a claim cannot hold ${instr.op}`);
    }
  }
}
