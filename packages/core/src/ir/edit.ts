import { type AluOp, aluInfo, type BitSize } from "../alu/index.js";
import { usageError } from "../errors.js";
import type { Indices } from "../intrinsics/indices.js";
import type { IndicesOf, IntrinsicOp } from "../intrinsics/table.js";
import { type TexParams, type TexSrcKind, texSrc } from "../tex/table.js";
import { type Cursor, cursorNext } from "./cursor.js";
import { appended, type Writable } from "./data.js";
import { checkJump, findPhiSrc, linkBlock } from "./edges.js";
import type { AluInstr, Def, Instr, Intrinsic, PhiInstr, PhiSrc, Src, TexInstr } from "./instr.js";
import type { Block } from "./nodes.js";
import { canEliminate } from "./properties.js";
import { keepSampleShading } from "./sample-shading.js";
import { type InstrNode, linkInstr, plainSrc, unlinkInstr, unlinkUse } from "./storage.js";
import { refuseNumber, replaceUses, setSrc } from "./uses.js";

/** Puts a new or unlinked instruction, other than a phi, at a cursor. */
export function placeInstr(instr: Instr, cursor: Cursor): void {
  const next = cursorNext(cursor);
  const block = next ? next.block : cursor.block;
  if (!next && block.last?.kind === "jump") throw usageError(`${instr.op} cannot follow the jump that ends a block`);
  if (next && instr.kind === "jump") throw usageError(`a ${instr.op} must end its block`);
  if (instr.kind === "jump") checkJump(block, instr.op);
  // Left on a phi, the cursor would next come to rest in front of this very instruction.
  // It is written every time, because V8 discards all code that uses cursors when it first sees one change.
  (cursor as Writable<Cursor>).block = block;
  (cursor as Writable<Cursor>).next = next;
  linkInstr(instr, block, next);
  if (instr.kind === "jump") linkBlock(block);
}

/** Removes an instruction. Whatever still uses its value must be changed or removed too. */
export function removeInstr(instr: Instr): void {
  if (instr.removed) return;
  const { srcs } = instr;
  for (let i = 0; i < srcs.length; i++) unlinkUse(srcs[i]);
  (instr as InstrNode).removed = true;
  unlinkInstr(instr);
  if (instr.kind === "jump") linkBlock(instr.block);
  else if (instr.kind === "intrinsic") keepSampleShading(instr);
  // The block would keep it alive, and with it every removed instruction that it links to.
  else if (instr.block.lastPhi === instr) instr.block.lastPhi = instr.prev;
}

/** Removes an instruction, and then whatever was only there to compute its sources. */
export function removeWithSources(instr: Instr): void {
  let dead: Instr[] | undefined;
  removeInstr(instr);
  for (let next: Instr | undefined = instr; next; next = dead?.pop()) {
    for (let i = 0, { srcs } = next; i < srcs.length; i++) {
      const { def } = srcs[i];
      if (def.removed || def.firstUse || !canEliminate(def)) continue;
      removeInstr(def);
      dead ??= [];
      dead.push(def);
    }
  }
}

/** Points every use of `def` at `replacement`, and removes `def`. */
export function replaceInstr(def: Def, replacement: Def): void {
  if (def === replacement) return;
  replaceUses(def, replacement);
  replacement.name ??= replacement.kind === "load_const" ? undefined : def.name;
  removeInstr(def);
}

/** Moves an instruction, other than a phi or a jump, within its function. */
export function moveInstr(instr: Instr, cursor: Cursor): void {
  if (cursorNext(cursor) === instr) return;
  unlinkInstr(instr);
  placeInstr(instr, cursor);
}

function changed(instr: Instr): InstrNode {
  instr.block.fn.version++;
  return instr as InstrNode;
}

/** Sets an instruction's flags, which are bits of `Flag`. */
export function setFlags(instr: Instr, flags: number): void {
  changed(instr).flags = flags;
}

/** Changes the width and size of a result. The caller makes its sources and uses agree. */
export function setShape(def: Def, numComponents: number, bitSize: BitSize = def.bitSize): void {
  const node = changed(def);
  def.block.fn.shader.debug?.change(def);
  node.numComponents = numComponents;
  node.bitSize = bitSize;
  for (let use = def.firstUse; use; use = use.nextUse) setSrc(use, def);
}

/** Changes an opcode to another that takes the same sources and gives the same shape. */
export function setAluOp(alu: AluInstr, op: AluOp): void {
  const node = changed(alu);
  alu.block.fn.shader.debug?.change(alu);
  node.info = aluInfo(op);
  node.op = op;
}

/** Changes some of an intrinsic's constant indices. */
export function setIndices<Op extends IntrinsicOp>(intrinsic: Intrinsic<Op>, indices: Partial<IndicesOf<Op>>): void {
  const { shader } = intrinsic.block.fn;
  shader.requireSlot?.((indices as Partial<Indices>).io?.location, shader);
  changed(intrinsic as Instr).data = { ...intrinsic.indices, ...indices };
}

/** Changes some of a texture instruction's parameters. */
export function setTexParams(tex: TexInstr, params: Partial<TexParams>): void {
  changed(tex).data = { ...tex.params, ...params };
}

/** Sets a texture source, which goes last if it is new, or with `undefined` removes it. */
export function setTexSrc(tex: TexInstr, kind: TexSrcKind, def: Def | undefined): void {
  refuseNumber(def);
  const src = texSrc(tex, kind);
  const node = changed(tex);
  if (src && def) setSrc(src, def);
  else if (def) node.srcs = appended(node.srcs, plainSrc(tex, def, kind));
  else if (src) {
    unlinkUse(src);
    node.srcs = node.srcs.filter((other) => other !== src);
  }
}

/** The source of a phi for a predecessor. */
export function phiSrc(phi: PhiInstr, pred: Block): PhiSrc | undefined {
  const index = findPhiSrc(phi.srcs, pred, 0);
  return index < 0 ? undefined : phi.srcs[index];
}

/** Gives a phi a source for a predecessor that has none yet. Unlike `setPhiSrc`, it takes constant time. */
export function addPhiSrc(phi: PhiInstr, pred: Block, def: Def): void {
  refuseNumber(def);
  changed(phi).srcs = appended<Src>(phi.srcs, plainSrc(phi, def, pred));
}

/** Sets the value that a phi takes when control comes from `pred`. */
export function setPhiSrc(phi: PhiInstr, pred: Block, def: Def): void {
  const src = phiSrc(phi, pred);
  if (src) setSrc(src, def);
  else addPhiSrc(phi, pred, def);
}
