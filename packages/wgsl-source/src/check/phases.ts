import { CONST, type Expression, OVERRIDE, type Phase } from "../syntax/tree.js";
import type { Checker } from "./checker.js";

/** The first part of an expression that is known no sooner than the whole. */
function latestPart(e: Expression): Expression {
  const parts =
    e.kind === "call"
      ? e.args
      : e.kind === "binary"
        ? [e.left, e.right]
        : e.kind === "index"
          ? [e.base, e.index]
          : e.kind === "member" || e.kind === "unary"
            ? [e.base]
            : [];
  const late = parts.find((part) => part.phase === e.phase);
  return late ? latestPart(late) : e;
}

export function requirePhase(c: Checker, e: Expression, latest: Phase, what: string): void {
  if (e.phase <= latest) return;
  const when = e.phase === OVERRIDE ? "the pipeline is made" : "the shader runs";
  const note = c.reporter.note(latestPart(e), `this is not known until ${when}`);
  c.reporter.fail(e, `${what} must be a constant${latest === CONST ? "" : " or override"} expression`, [note]);
}
