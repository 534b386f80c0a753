import {
  type Block,
  beforeJump,
  blockInstrs,
  definePass,
  forEachBlock,
  type Instr,
  InstrSet,
  moveInstr,
  nextNode,
  type PassDescriptor,
  resolveOptions,
  rewriteFunctions,
  type Shader,
} from "@nir/core";
import { checkShader } from "../require-core.js";
import { isMovable, MOVE_OPTIONS, type MoveOptions } from "./movable.js";

/** `held` has the instructions that wait for a user, and is empty before and after. */
function moveWithin(block: Block, options: Required<MoveOptions>, held: InstrSet): boolean {
  const old = blockInstrs(block).filter((instr) => instr.kind !== "phi" && instr.kind !== "jump");
  const order: Instr[] = [];

  /** Places an instruction, after the held ones that it needs. A chain may be too long to recurse along. */
  function place(last: Instr): void {
    for (const stack = [last]; stack.length; ) {
      const instr = stack[stack.length - 1];
      held.delete(instr);
      const needed = instr.srcs.find(({ def }) => held.has(def));
      if (needed) stack.push(needed.def);
      else order.push(stack.pop()!);
    }
  }

  for (const instr of old) {
    if (isMovable(instr, options)) held.add(instr);
    else place(instr);
  }
  // What is left is for later blocks. The condition of an `if` goes last, beside its test.
  const next = nextNode(block);
  const condition = next?.kind === "if" ? next.condition.def : undefined;
  for (const instr of old) if (held.has(instr) && instr !== condition) place(instr);
  if (condition && held.has(condition)) place(condition);

  const firstMoved = order.findIndex((instr, i) => instr !== old[i]);
  if (firstMoved < 0) return false;
  for (const instr of order.slice(firstMoved)) moveInstr(instr, beforeJump(block));
  return true;
}

/**
 * Moves cheap instructions down within their blocks, each to just before its first user there, or else to the end.
 *
 *     %k = @load_ubo (%buffer, %offset)          %t = tex %uv (coord)
 *     %t = tex %uv (coord)                  →    %k = @load_ubo (%buffer, %offset)
 *     fmul %t, %k                                fmul %t, %k
 */
export function optMove(shader: Shader, options?: MoveOptions): boolean {
  checkShader(shader);
  const resolved = resolveOptions(optMovePass, options);
  return rewriteFunctions(shader, (fn) => {
    const held = new InstrSet(fn);
    let changed = false;
    forEachBlock(fn, (block) => {
      if (moveWithin(block, resolved, held)) changed = true;
    });
    return changed;
  });
}

export const optMovePass: PassDescriptor<MoveOptions> = /* @__PURE__ */ definePass<MoveOptions>({
  name: "opt-move",
  summary: "Move cheap instructions down to their first users within a block",
  options: MOVE_OPTIONS,
  run: optMove,
});
