import type { Builder } from "../builder/builder.js";
import type { SsaVariable } from "../builder/rename.js";
import type { CloneMap } from "./clone.js";
import type { Literal, SpecConstant } from "./constant.js";
import type { Def, DerefInstr, Instr, PhiInstr } from "./instr.js";
import type { Block, If, Loop } from "./nodes.js";

/**
 * Debug information that a reader leaves for the writer of its language, such as the values of the source's variables.
 * It stands beside the IR rather than in it: it is neither an instruction nor a use, so no pass can see it or be changed
 * by it. Core's editing functions tell it what happens to the code, and it changes at most a source location itself.
 */
export interface DebugInfo {
  /** An instruction is about to be moved or, if it is marked as `removed`, to leave its block for good. */
  unlink(instr: Instr): void;
  /** Every use of a value is about to read another. */
  replace(def: Def, replacement: Def): void;
  /** An instruction is about to give another value than it did. */
  change(def: Def): void;
  /** What starts the block `from` now goes on in `to`, in front of `next` or else at the end. */
  move(from: Block, to: Block, next?: Instr): void;
  /** An if or a loop is about to be deleted. */
  remove(node: If | Loop): void;
  /** Each of some blocks has been copied to another. */
  copy(blocks: ReadonlyMap<Block, Block>, map: CloneMap): void;
  /** What a deref points to or into is held as values from now on. */
  hold(variable: SsaVariable, deref: DerefInstr): void;
  /** Such a variable is given a value where the builder stands. */
  assign(variable: SsaVariable, value: Def, b: Builder): void;
  /** Such a variable is given a phi, which has no sources yet. */
  join(variable: SsaVariable, phi: PhiInstr): void;
  /** The information for a shader in which these constants are replaced. Copies of the shader go on with the old. */
  specialise(constants: ReadonlyMap<SpecConstant, SpecConstant | Literal>): DebugInfo;
}
