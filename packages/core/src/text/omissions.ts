// What Mesa leaves out of an instruction. The parser fills it in by these rules, and the printer adds a suffix wherever
// they would give the wrong answer.
import { bitsToInt } from "../alu/index.js";
import type { DerefInstr, LoadConstInstr, TexInstr } from "../ir/instr.js";
import type { CfList } from "../ir/nodes.js";
import { dimComponents, texSrc } from "../tex/table.js";

/** A constant array index as the text has it. */
export function indexText(constant: LoadConstInstr): string {
  return `${bitsToInt(constant.values[0], constant.bitSize)}`;
}

/** Finds the value behind a constant array index, which is written as a bare number: the latest one in scope. */
export class ConstantScope {
  /** The lists around the current instruction. */
  readonly open = new Set<CfList>();
  private readonly byValue = new Map<number | bigint, LoadConstInstr[]>();

  add(constant: LoadConstInstr): void {
    if (constant.numComponents !== 1 || constant.bitSize === 1) return;
    const value = Number(bitsToInt(constant.values[0], constant.bitSize));
    const stack = this.byValue.get(value);
    if (stack) stack.push(constant);
    else if (Number.isSafeInteger(value)) this.byValue.set(value, [constant]);
  }

  find(text: string): LoadConstInstr | undefined {
    const stack = this.byValue.get(Number(text)) ?? [];
    while (stack.length && !this.open.has(stack[stack.length - 1].block.list)) stack.pop();
    return stack.at(-1);
  }
}

/** Whether a texture instruction reads an array, going by its texture's type and else by its widths. */
export function impliedArray(tex: TexInstr): boolean {
  const { dim, loweredCube } = tex.params;
  const type = (texSrc(tex, "texture_deref")?.def as DerefInstr | undefined)?.type;
  if (loweredCube) return true;
  if (type?.kind === "image") return type.arrayed;
  if (tex.op === "txs") return tex.numComponents > (dim === "Cube" ? 2 : dimComponents(dim));
  return (texSrc(tex, "coord")?.def.numComponents ?? 0) > dimComponents(dim);
}
