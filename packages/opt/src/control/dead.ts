import {
  after,
  atEnd,
  blockJump,
  constValue,
  deleteCf,
  extractCf,
  extractList,
  firstInstr,
  type If,
  inlineBranch,
  insertCf,
  isEmptyList,
  type Loop,
  nextNode,
  removeCfNode,
  resolvePhis,
  type Shader,
} from "@nir/core";
import { checkShader } from "../require-core.js";
import { rewriteNodes } from "./tree.js";

/** Replaces an `if` whose condition is known with the branch that it takes. */
export function foldConstantIf(node: If): boolean {
  const { def } = node.condition;
  const value = def.kind === "undef" ? 0 : constValue(def);
  if (value !== undefined) inlineBranch(node, value ? node.thenList : node.elseList);
  return value !== undefined;
}

function removeUntaken(node: If | Loop): boolean {
  return node.kind === "if" && foldConstantIf(node);
}

/** `if c { a; break } else { b }` becomes `if c { a; break }; b`. */
function flattenBesideJump(node: If): boolean {
  const onTrue = blockJump(node.thenList.last)?.op;
  const onFalse = blockJump(node.elseList.last)?.op;
  // Where both jump, the one that goes on looping moves out, which leaves the usual test for the exit.
  const rest =
    onFalse && (!onTrue || (onTrue === "continue" && onFalse !== "continue")) ? node.thenList : onTrue && node.elseList;
  if (!rest || isEmptyList(rest)) return false;
  resolvePhis(nextNode(node));
  const moved = extractList(rest);
  insertCf(after(node), moved);
  return true;
}

function tidy(node: If | Loop): boolean {
  const next = nextNode(node);
  if (!next.preds.length && (firstInstr(next) || nextNode(next))) {
    resolvePhis(next);
    deleteCf(extractCf(after(node), atEnd(node.list.last)));
    return true;
  }
  if (node.kind === "loop") return false;
  if (!isEmptyList(node.thenList) || !isEmptyList(node.elseList)) return flattenBesideJump(node);
  if (firstInstr(next)?.kind === "phi") return false;
  removeCfNode(node);
  return true;
}

/**
 * Removes branches that are never taken, code that is never reached, and empty ifs. The other branch of one that ends
 * in a jump moves out of its `if`.
 */
export function optDeadCf(shader: Shader): boolean {
  checkShader(shader);
  return rewriteNodes(shader, tidy, removeUntaken);
}
