// Shows that code cannot be reached, by finding the few values that each condition's operands can have.
// An answer that is still being worked out counts as "anything", so cycles are safe.
import {
  type AluInstr,
  aluScalarEvaluator,
  type Block,
  blockInstrs,
  type ConstValue,
  constIndex,
  type Def,
  derefParent,
  evaluateSpecConstant,
  type IntrinsicInstr,
  isVecOp,
  prevNode,
  type SpecValues,
  type Swizzled,
  specDependencies,
} from "@nir/core";
import { branchOf, type Flow, isLocal } from "./flow.js";
import { isSelect } from "./thresholds.js";

/** All the bits that a component can have; `undefined` if there are too many to list. */
type Values = readonly ConstValue[] | undefined;

const MAX_VALUES = 64;
const MAX_DEPTH = 200;

function union(parts: Iterable<Values>): Values {
  const all = new Set<ConstValue>();
  for (const part of parts) {
    if (!part) return undefined;
    for (const bits of part) all.add(bits);
  }
  return all.size > MAX_VALUES ? undefined : [...all];
}

function below(count: number): Values {
  return count > MAX_VALUES ? undefined : Array.from({ length: count }, (_, i) => i);
}

/** Which component of a vector in memory a component of an access is, if that is known. */
function positionIn(pointer: Def, component: number): number | undefined {
  if (pointer.kind !== "deref") return undefined;
  if (pointer.type.kind === "vector") return component;
  const isComponent = pointer.op === "deref_array" && derefParent(pointer)?.type.kind === "vector";
  return isComponent ? constIndex(pointer.srcs[1].def) : undefined;
}

export class Feasibility {
  private readonly blocks = new Map<Block, boolean>();
  private readonly values = new Map<Def, Values[]>();
  private depth = 0;

  /** `isOpen` says which specialisation ids a check may change. The others keep their value in `spec`, or their default. */
  constructor(
    private readonly flow: Flow,
    private readonly spec: SpecValues,
    private readonly isOpen: (id: number) => boolean,
  ) {
    // In this order an answer seldom needs one that is not there yet, which keeps the recursion shallow.
    for (const block of flow.blocks) this.mayRun(block);
  }

  mayRun(block: Block): boolean {
    if (this.blocks.has(block) || this.depth > MAX_DEPTH) return this.blocks.get(block) ?? true;
    this.blocks.set(block, true);
    this.depth++;
    const node = branchOf(block);
    let may: boolean;
    if (block === block.fn.body.first)
      may =
        block.fn === this.flow.shader.entryPoint ||
        this.flow.callsOf.get(block.fn)!.some((it) => this.mayRun(it.block));
    else {
      // A loop's back edge cannot be the first way in.
      const { owner } = block.list;
      const entries = owner?.kind === "loop" && owner.body.first === block ? [prevNode(owner)] : block.preds;
      may = entries.some((pred) => this.mayLeave(pred));
    }
    if (may && node) may = this.mayBe(node.condition, 0, node.thenList === block.list);
    this.depth--;
    this.blocks.set(block, may);
    return may;
  }

  mayBe(condition: Swizzled, component: number, truth: boolean): boolean {
    return this.ofSrc(condition, component)?.some((bits) => Boolean(bits) === truth) ?? true;
  }

  private mayLeave(block: Block): boolean {
    return this.mayRun(block) && !blockInstrs(block).some(({ op }) => op === "terminate");
  }

  private ofSrc({ def, swizzle }: Swizzled, component: number): Values {
    return this.of(def, swizzle[component]);
  }

  private of(def: Def, component: number): Values {
    if (!this.values.has(def)) this.values.set(def, []);
    const known = this.values.get(def)!;
    if (component in known || this.depth > MAX_DEPTH) return known[component];
    known[component] = undefined;
    this.depth++;
    known[component] = this.compute(def, component) ?? (def.bitSize === 1 ? [0, 1] : undefined);
    this.depth--;
    return known[component];
  }

  private compute(def: Def, c: number): Values {
    if (def.kind === "load_const") return [def.values[c]];
    if (def.kind === "alu") return this.ofAlu(def, c);
    if (def.kind === "phi") return union(def.srcs.map((src) => (this.mayLeave(src.pred) ? this.of(src.def, c) : [])));
    if (def.op === "load_deref") return this.ofLoad(def, c);
    // What a callback is given comes from the device, whatever its call says.
    if (def.op === "load_param" && def.block.fn.control !== "callback")
      return union(this.flow.argumentsOf(def).map((it) => (this.mayRun(it.call.block) ? this.of(it.def, c) : [])));
    if (def.op !== "load_spec_constant") return undefined;
    const { specConstant } = def.indices;
    const varies = [...specDependencies([specConstant], true)].some(
      (it) => it.kind === "spec" && it.id !== undefined && this.isOpen(it.id),
    );
    return varies ? undefined : [evaluateSpecConstant(specConstant, this.spec)[c]];
  }

  /** A local variable holds what some store put there; one that is still undefined makes a branch fault. */
  private ofLoad(load: IntrinsicInstr, c: number): Values {
    const pointer = load.srcs[0].def;
    if (pointer.kind !== "deref" || !isLocal(pointer.mode) || this.flow.hasLoosePointer) return undefined;
    const variables = this.flow.variablesAt(pointer)!;
    if (variables.some(({ initializer }) => initializer)) return undefined;
    const stores = variables.flatMap((variable) => this.flow.writersOf(variable));
    if (!stores.length || stores.some(({ op }) => op !== "store_deref")) return undefined;
    const wanted = positionIn(pointer, c);
    return union(
      stores.flatMap(({ block, srcs }) => {
        const { def } = srcs[1];
        if (def.bitSize !== load.bitSize || !this.mayRun(block)) return [];
        const components = Array.from({ length: def.numComponents }, (_, i) => i);
        const overlap = (i: number): boolean =>
          (positionIn(srcs[0].def, i) ?? wanted) === wanted || wanted === undefined;
        return components.filter(overlap).map((i) => this.of(def, i));
      }),
    );
  }

  private ofAlu(alu: AluInstr, c: number): Values {
    const { op, srcs, info } = alu;
    if (isVecOp(op)) return this.ofSrc(srcs[c], 0);
    if (op === "mov") return this.ofSrc(srcs[0], c);
    if (isSelect(alu)) return union([1, 2].map((i) => (this.mayBe(srcs[0], c, i === 1) ? this.ofSrc(srcs[i], c) : [])));
    if (info.output.components) return undefined;
    const operands = srcs.map((src) => this.ofSrc(src, c));
    if (operands.includes(undefined)) return alu.bitSize === 32 ? bounded(op, operands) : undefined;
    let rows: ConstValue[][] = [[]];
    for (const values of operands) {
      if (rows.length * values!.length > 4 * MAX_VALUES) return undefined;
      rows = rows.flatMap((row) => values!.map((bits) => [...row, bits]));
    }
    const unsized = srcs[info.inputs.findIndex((input) => !input.bitSize)]?.def.bitSize ?? alu.bitSize;
    const evaluate = aluScalarEvaluator(op, unsized)!;
    const results = rows.map(([x, y = 0, z = 0, w = 0]) => evaluate(x, y, z, w));
    return results.includes(undefined) ? undefined : union([results as ConstValue[]]);
  }
}

/** The results of an integer operation that one constant operand keeps small, whatever the other is. */
function bounded(op: string, [a, b]: readonly Values[]): Values {
  const [limit, ...others] = (op === "umod" ? b : (a ?? b)) ?? [];
  if (typeof limit !== "number" || others.length) return undefined;
  if (op === "iand") return below(limit + 1)?.filter((bits) => !((bits as number) & ~limit));
  return op === "umin" ? below(limit + 1) : op === "umod" && limit ? below(limit) : undefined;
}
