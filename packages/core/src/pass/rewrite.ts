import { Builder } from "../builder/builder.js";
import { before } from "../ir/cursor.js";
import { replaceInstr } from "../ir/edit.js";
import { type AluInstr, type Def, Flag, type Instr, type IntrinsicInstr, type TexInstr } from "../ir/instr.js";
import type { Shader, ShaderFunction } from "../ir/shader.js";
import { forEachInstr } from "../ir/walk.js";

/**
 * Gets a builder that stands before the instruction and has its flags, but for those about wrapping.
 * Gives a value to replace the instruction with, `true` after changing something itself, or else `false` or nothing.
 */
export type Rewrite<T extends Instr> = (b: Builder, instr: T) => Def | boolean | undefined;

function rewriteKind(
  scope: Shader | ShaderFunction,
  kind: Instr["kind"] | undefined,
  rewrite: Rewrite<never>,
): boolean {
  const b = new Builder(scope);
  let changed = false;
  forEachInstr(scope, (instr) => {
    if (kind && instr.kind !== kind) return;
    b.cursor = before(instr);
    b.flags = instr.flags & ~(Flag.noSignedWrap | Flag.noUnsignedWrap);
    const result = rewrite(b, instr as never);
    if (!result) return;
    if (result !== true) replaceInstr(instr as Def, result);
    changed = true;
  });
  return changed;
}

/** Offers each instruction of a shader or a function to `rewrite`, once, and returns whether anything changed. */
export function rewriteInstrs(scope: Shader | ShaderFunction, rewrite: Rewrite<Instr>): boolean {
  return rewriteKind(scope, undefined, rewrite);
}

/** `rewriteInstrs` for ALU instructions. */
export function rewriteAlu(scope: Shader | ShaderFunction, rewrite: Rewrite<AluInstr>): boolean {
  return rewriteKind(scope, "alu", rewrite);
}

/** `rewriteInstrs` for intrinsics. */
export function rewriteIntrinsics(scope: Shader | ShaderFunction, rewrite: Rewrite<IntrinsicInstr>): boolean {
  return rewriteKind(scope, "intrinsic", rewrite);
}

/** `rewriteInstrs` for texture instructions. */
export function rewriteTex(scope: Shader | ShaderFunction, rewrite: Rewrite<TexInstr>): boolean {
  return rewriteKind(scope, "tex", rewrite);
}

/** Runs `pass` on every function, and returns whether it changed any. */
export function rewriteFunctions(shader: Shader, pass: (fn: ShaderFunction) => boolean): boolean {
  let changed = false;
  for (const fn of shader.functions) if (pass(fn)) changed = true;
  return changed;
}
