import {
  before,
  blockJump,
  extractList,
  foldContinueList,
  foldJumps,
  insertCf,
  type Loop,
  nextNode,
  removeCfNode,
  removeInstr,
  resolvePhis,
  rewriteFunctions,
  type Shader,
} from "@nir/core";
import { untilStable } from "../repeat.js";
import { checkShader } from "../require-core.js";
import { rewriteNodes } from "./tree.js";

/** Replaces a loop with its body, if it never repeats and is left only at its end. */
function unwrap(loop: Loop): boolean {
  const { body } = loop;
  const exit = nextNode(loop);
  if (loop.continueList || body.first.preds.length !== 1 || blockJump(body.last) === undefined) return false;
  if (body.first.preds[0].list === body || exit.preds.some((pred) => pred !== body.last)) return false;
  resolvePhis(body.first);
  resolvePhis(exit);
  if (exit.preds.length) removeInstr(blockJump(body.last)!);
  const inner = extractList(body);
  insertCf(before(loop), inner);
  removeCfNode(loop);
  return true;
}

function simplifyLoop(loop: Loop): boolean {
  return foldContinueList(loop) || foldJumps(loop) || unwrap(loop);
}

/**
 * Replaces `continue`, early `return` and the `break`s of a loop that runs once with plain ifs, moves a continue list that
 * one place leads to into the body, and replaces a loop that runs once with its body.
 */
export function optLoops(shader: Shader): boolean {
  checkShader(shader);
  return untilStable(
    () =>
      rewriteNodes(shader, (node) => node.kind === "loop" && simplifyLoop(node)) || rewriteFunctions(shader, foldJumps),
  );
}
