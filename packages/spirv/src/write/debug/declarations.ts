// Writes the non-semantic instructions that stand outside functions.
import type { Literal, NumericType, Shader, SourceLocation } from "@nir/core";
import { Debug, type DebugNode, detailOf, type Operand, type Text } from "../../debug/nodes.js";
import { trackerOf } from "../../debug/tracker.js";
import { Capability, Op } from "../../grammar/enums.js";
import type { Code } from "../code.js";
import type { Module } from "../module/module.js";
import { specConstant } from "../module/spec-constants.js";

/** The flag of a variable that is local. */
const IS_LOCAL = 4;

/** The types whose operands are all numbers, after that of their components. */
const SIZED_TYPES: readonly number[] = [Debug.TypeArray, Debug.TypeVectorId, Debug.TypeCooperativeMatrix];

function capabilityFor({ base, bitSize }: NumericType): Capability | undefined {
  if (base === "float") return bitSize === 16 ? Capability.Float16 : bitSize === 64 ? Capability.Float64 : undefined;
  if (bitSize === 64) return Capability.Int64;
  return bitSize === 16 ? Capability.Int16 : bitSize === 8 ? Capability.Int8 : undefined;
}

/** Gives ids to what debug information names. Where there is none to give, that is 0. */
export class Declarations {
  /** Those of stand-ins are set before `write`. */
  readonly ids = new Map<DebugNode, number>();
  private readonly texts = new Map<Text, number>();
  private readonly calls = new Map<SourceLocation, number>();
  private readonly twins = new Map<DebugNode, number>();
  /** The first instruction of each kind that has no operands. */
  private readonly bare = new Map<number, number>();

  constructor(
    private readonly module: Module,
    private readonly shaders: readonly Shader[],
  ) {}

  text(text: Text): number {
    const { code, strings } = this.module;
    if (!this.texts.has(text)) this.texts.set(text, code.declare(Op.String).all(text.words).share(strings, 0));
    return this.texts.get(text)!;
  }

  uint(value: number): number {
    return this.module.constants.uint(value).id;
  }

  /** Debug information must not make a module need more of a device. */
  private canDeclare(type: NumericType): boolean {
    const needed = capabilityFor(type);
    return needed === undefined || this.module.features.has(needed);
  }

  constant({ type, values }: Pick<Literal, "type" | "values">): number {
    const { constants, types } = this.module;
    return this.canDeclare(type) ? constants.numeric(types.of(type), values).id : 0;
  }

  undef(): number {
    return this.module.constants.undef(this.module.types.uint()).id;
  }

  operand(operand: Operand): number {
    const { module } = this;
    if (!operand) return 0;
    if (operand.kind === "node") return this.ids.get(operand) ?? 0;
    if (operand.kind === "text") return this.text(operand);
    if (operand.kind === "literal") return this.constant(operand);
    if (operand.kind === "table") return module.constants.of(operand.constant, module.types.of(operand.type)).id;
    if (operand.kind === "type") {
      if (!operand.type) return module.types.void().id;
      return this.canDeclare(operand.type as NumericType) ? module.types.of(operand.type).id : 0;
    }
    for (const shader of this.shaders) {
      const now = trackerOf(shader)?.current(operand) ?? operand;
      if (now.kind === "literal") return this.constant(now);
      if (shader.specConstants.includes(now)) return specConstant(module, now).id;
    }
    return 0;
  }

  /** Opens an instruction of a non-semantic set. */
  open(set: string, number: number, op: Op = Op.ExtInst, type: number = this.module.types.void().id): Code {
    const { code, features } = this.module;
    if (features.version < 6) features.extension("SPV_KHR_non_semantic_info");
    if (op !== Op.ExtInst) features.extension("SPV_KHR_relaxed_extended_instruction");
    return code.value(op, type, this.module.import(set), number);
  }

  /** A `DebugInfoNone`, or an empty `DebugExpression`. */
  empty(set: string, number: Debug): number {
    if (!this.bare.has(number)) this.bare.set(number, this.open(set, number).define(this.module.globals));
    return this.bare.get(number)!;
  }

  /** Writes nodes. One of debug information does without an operand that is gone, and any other goes with it. */
  write(nodes: readonly DebugNode[]): void {
    const { ids, module } = this;
    // The chains of calls are made anew, from the source locations.
    let kept = nodes.filter(({ debug }) => debug !== Debug.InlinedAt && debug !== Debug.InlinedVariable);
    for (const node of kept) ids.set(node, module.code.id());
    const survives = (node: DebugNode): boolean =>
      node.debug >= 0 || [node.type, ...node.operands].every((it) => this.operand(it)) || !ids.delete(node);
    for (let count = -1; count !== kept.length; kept = kept.filter(survives)) count = kept.length;
    for (const node of kept) {
      const { set, number, debug } = node;
      // The size of a type must be a number. One whose constant has gone gets 0, which says that it is not known.
      const missing = (i: number): number =>
        SIZED_TYPES.includes(debug) && i ? this.uint(0) : this.empty(set, Debug.None);
      const operands = node.operands.map((operand, i) => this.operand(operand) || missing(i));
      const id = ids.get(node)!;
      this.open(set, number, node.op, this.operand(node.type) || undefined)
        .all(operands)
        .define(module.globals, id);
      if (debug >= 0 && !operands.length && !this.bare.has(debug)) this.bare.set(debug, id);
    }
  }

  /** The `DebugInlinedAt` of a call. */
  call(site: SourceLocation | undefined): number {
    const chain: SourceLocation[] = [];
    let link = site;
    for (; link && !this.calls.has(link); link = link.inlinedAt) chain.push(link);
    let outer = link ? this.calls.get(link)! : 0;
    for (const call of chain.reverse()) {
      const scope = detailOf(call)?.scope;
      if (scope && this.ids.has(scope)) {
        const operands = [this.uint(call.line), this.ids.get(scope)!, ...(outer ? [outer] : [])];
        outer = this.open(scope.set, Debug.InlinedAt).all(operands).define(this.module.globals);
      }
      this.calls.set(call, outer);
    }
    return outer;
  }

  /** The `DebugLocalVariable` for a variable. Only such a one can be given values, so a global one gets a twin. */
  local(node: DebugNode): number {
    if (node.debug === Debug.LocalVariable) return this.operand(node);
    if (!this.twins.has(node)) {
      const operands = node.operands.slice(0, 6).map((it) => this.operand(it) || this.empty(node.set, Debug.None));
      const flags = this.uint(IS_LOCAL);
      this.twins.set(
        node,
        this.open(node.set, Debug.LocalVariable).all(operands).word(flags).define(this.module.globals),
      );
    }
    return this.twins.get(node)!;
  }
}
