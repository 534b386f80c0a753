// A tracer that also notes where values leave the arithmetic, so that the traces of two versions can be compared.
import {
  type Block,
  type Def,
  type DerefInstr,
  dimComponents,
  type If,
  type Instr,
  lastInstr,
  loopNesting,
  nextNode,
  texSrc,
} from "@nir/core";
import type { Execution } from "../../machine/execution.js";
import { isPrivate, type Program } from "../../machine/program.js";
import type { Reg } from "../../machine/wave.js";
import { isGiven } from "../../memory/derefs.js";
import { KINDS, type Kind, kindOf } from "../../memory/kinds.js";
import { partsAt } from "../../opaque/seeded.js";
import { isSelect } from "../coverage/thresholds.js";
import { varies } from "../steer/terms.js";
import { type Sink, Tracer } from "../steer/tracer.js";

/** What a long loop adds after this many is not noted. */
const MAX_SINKS = 2000;

/** The length that is taken for what has none in its type, such as the bytes that a lowered load may reach. */
const UNKNOWN_LENGTH = 256;

function lengthOf(deref: DerefInstr): number {
  if (deref.op === "deref_cast") return 1;
  const { type } = deref.srcs[0].def as DerefInstr;
  if (deref.op !== "deref_array" || !("length" in type)) return UNKNOWN_LENGTH;
  return typeof type.length === "number" ? type.length : 1;
}

/** Whether the first or the second list of an `if` ends by leaving a loop. */
function exitsOf(node: If): boolean[] {
  const isInLoop = loopNesting(nextNode(node).fn).depth(nextNode(node)) > 0;
  return [node.thenList, node.elseList].map(
    ({ last }) => isInLoop && /^(break|return)$/.test(lastInstr(last)?.op ?? ""),
  );
}

/** For a query of an image's size, or an access to the texel at a `position`. */
function imageUseOf(instr: Instr): { image: Def | undefined; axes: number; position?: Def | undefined } | undefined {
  if (instr.kind === "tex" && (instr.op === "txs" || instr.op === "txf")) {
    const [image, position] = [texSrc(instr, "texture_deref")?.def, texSrc(instr, "coord")?.def];
    return { image, axes: dimComponents(instr.params.dim), position };
  }
  if (instr.kind !== "intrinsic" || !/^image_deref_(size|load|store|atomic)/.test(instr.op)) return undefined;
  const position = instr.op === "image_deref_size" ? undefined : instr.srcs[1].def;
  return { image: instr.srcs[0].def, axes: dimComponents(instr.indices.imageDim!), position };
}

export class Watcher extends Tracer {
  override enter(program: Program, block: Block): void {
    super.enter(program, block);
    this.emit(program, () => this.trace.blocks.add(block));
    const { shader } = program;
    if (block !== shader.entryPoint.body.first) return;
    // These were seeded before there was a lane to follow.
    for (const variable of shader.variables.filter((it) => isGiven(shader, it)))
      this.emit(program, (shadow) => {
        const offset = program.privates.get(variable);
        const parts = offset === undefined ? [] : partsAt(program, variable.type, (offset / 4) * program.width);
        for (const [i, { reg, kind }] of parts.entries()) shadow.loadedFromRay(reg, variable.mode, i, kind);
      });
  }

  override after(program: Program, instr: Instr): void {
    if (instr.kind === "intrinsic" || instr.kind === "tex" || instr.kind === "deref") this.operands(program, instr);
    else if (instr.kind === "alu" && isSelect(instr) && instr.srcs[0].def.bitSize === 1)
      this.watch(program, program.swizzled(instr.srcs[0]), { role: "select", name: "", kind: kindOf("bool", 1) });
    if (instr.kind === "intrinsic" && /^(deref|ssbo|global)_atomic/.test(instr.op)) this.atomic(program, instr);
    this.sizes(program, instr);
    super.after(program, instr);
  }

  override branch(program: Program, node: If): void {
    super.branch(program, node);
    const [condition] = program.swizzled(node.condition);
    const exits = exitsOf(node);
    const kind = kindOf("bool", 1);
    this.emit(program, (shadow) => {
      const term = shadow.get(condition, 1);
      if (term && varies(term)) this.note({ role: "branch", name: "", term, kind, isExit: exits[term.bits ? 0 : 1] });
    });
  }

  /** The outputs are the last things that the lane stored to each place. */
  override finish(runs: readonly Execution[]): void {
    const { buffers, outputs } = runs.at(-1)!;
    const written = [...outputs].map(([family, { memory }]) => [`output ${family}`, memory] as const);
    for (const [place, memory] of [...buffers, ...written]) {
      for (const [offset, term] of this.trace.memory.get(memory) ?? []) {
        const kind = KINDS[memory.stored[offset] - 1];
        if (kind && typeof term.bits === (kind.bitSize === 64 ? "bigint" : "number"))
          this.trace.sinks.push({ role: "output", name: `${place} ${offset}`, term, kind });
      }
    }
  }

  private note(sink: Sink): void {
    if (this.trace.sinks.length < MAX_SINKS) this.trace.sinks.push(sink);
  }

  private watch(program: Program, regs: readonly Reg[], sink: Omit<Sink, "term">): void {
    // A constant index says nothing, but a constant operand may stand where the other version has one that varies.
    if (sink.role !== "operand" && regs.every((reg) => program.constantIn(reg) !== undefined)) return;
    this.emit(program, (shadow) => {
      for (const [c, reg] of regs.entries()) {
        const term = shadow.get(reg, sink.kind.bitSize);
        if (term) this.note({ ...sink, name: sink.name && `${sink.name} ${c}`, term });
      }
    });
  }

  private operands(program: Program, instr: Instr): void {
    const target = instr.srcs[0]?.def;
    if (instr.op === "store_deref" && target.kind === "deref") {
      // Stores to these are followed, or end as outputs.
      const isPlain = isPrivate(target.mode) && !/^(ray|callable)_/.test(target.mode);
      if (isPlain || target.mode === "ssbo" || target.mode === "shader_out") return;
    }
    for (const [i, src] of instr.srcs.entries()) {
      const { def } = src;
      if (def.kind === "deref" || def.numComponents > 4) continue;
      const regs = program.regs(def);
      const isOffset = instr.op.startsWith("load_") || (i > 0 && /^store_(?!deref)/.test(instr.op));
      const kind: Kind = instr.kind === "deref" ? kindOf("int", def.bitSize) : program.likelyKind(def);
      if (instr.kind === "deref") this.watch(program, regs, { role: "index", name: "", kind, length: lengthOf(instr) });
      else if (/^(terminate|demote)_if$/.test(instr.op)) this.watch(program, regs, { role: "branch", name: "", kind });
      else if (isOffset && kind.base !== "float")
        this.watch(program, regs, { role: "index", name: "", kind, length: UNKNOWN_LENGTH });
      else this.watch(program, regs, { role: "operand", name: `${instr.op} ${"kind" in src ? src.kind : i}`, kind });
    }
  }

  /** The size of an array or of an image is an input too. */
  private sizes(program: Program, instr: Instr): void {
    if (instr.op === "deref_buffer_array_length") {
      const [reg] = program.regs(instr);
      this.emit(program, (shadow) => shadow.setInput(reg, this.dials.length(kindOf("uint", instr.bitSize))));
    }
    const use = imageUseOf(instr);
    const pointer = use?.image && program.pointers.get(use.image);
    if (!pointer || use.axes > 2) return;
    const { axes, position } = use;
    const regs = program.regs(position ?? (instr as Def)).slice(0, axes);
    const kind = kindOf("int", (position ?? instr).bitSize);
    this.emit(program, (shadow, wave) => {
      const key = program.resources.keyOf(wave.words[pointer.handle + shadow.lane]);
      for (const [axis, reg] of regs.entries()) {
        const extent = this.dials.extent(key, axis, axes, kind);
        const term = position && shadow.get(reg, kind.bitSize);
        if (!position) shadow.setInput(reg, extent);
        else if (term && varies(term)) this.note({ role: "operand", name: `texel ${key} ${axis}`, term, kind, extent });
      }
    });
  }

  /** An atomic gives back what the buffer held at the start, or something that follows from it. */
  private atomic(program: Program, instr: Instr & { readonly kind: "intrinsic" }): void {
    const [reg] = program.regs(instr);
    const kind = program.likelyKind(instr);
    this.emit(program, (shadow, { execution, memories, offsets }) => {
      const [key] = [...execution.buffers].find(([, memory]) => memory === memories[shadow.lane]) ?? [];
      if (key) shadow.setInput(reg, this.dials.buffer(execution.scene, key, offsets[shadow.lane], kind));
    });
  }
}
