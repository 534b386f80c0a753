import { findIntrinsicInfo, type IntrinsicInstr, type IntrinsicOp, NirError } from "@nir/core";
import { quadIntrinsics } from "../lanes/quad.js";
import { subgroupIntrinsics } from "../lanes/subgroup.js";
import { memoryIntrinsics } from "../memory/intrinsics.js";
import { registerIntrinsics } from "../memory/registers.js";
import { formIntrinsics } from "../opaque/forms.js";
import { rayIntrinsics } from "../opaque/rays.js";
import { effectIntrinsics } from "../stages/effects.js";
import { ioIntrinsics } from "../stages/io.js";
import { prepareSystemValue } from "../stages/system-values.js";
import { imageIntrinsics } from "../texture/storage.js";
import { customStep } from "./hooks.js";
import type { Program } from "./program.js";

/** Emits the steps of one intrinsic. */
export type Preparer = (program: Program, instr: IntrinsicInstr) => void;

export type Preparers = { readonly [Op in IntrinsicOp]?: Preparer };

let preparers: Map<string, Preparer> | undefined;

function preparerOf(op: IntrinsicOp): Preparer | undefined {
  preparers ??= new Map(
    [
      memoryIntrinsics,
      imageIntrinsics,
      ioIntrinsics,
      effectIntrinsics,
      subgroupIntrinsics,
      quadIntrinsics,
      registerIntrinsics,
      rayIntrinsics,
      formIntrinsics,
    ].flatMap((table) => Object.entries(table)),
  );
  return preparers.get(op) ?? (findIntrinsicInfo(op)?.systemValue ? prepareSystemValue : undefined);
}

/** Whether the interpreter knows an intrinsic. Those named here are part of preparing a function. */
export function hasMeaning(op: IntrinsicOp): boolean {
  return op === "barrier" || op === "load_param" || op === "load_spec_constant" || preparerOf(op) !== undefined;
}

export function prepareIntrinsic(program: Program, instr: IntrinsicInstr): void {
  const { op } = instr;
  const custom = program.options.intrinsics;
  const preparer = preparerOf(op);
  if (custom && Object.hasOwn(custom, op)) program.emit(customStep(program, instr, custom[op]));
  else if (preparer) preparer(program, instr);
  else throw new NirError("unsupported", `the interpreter does not know what the intrinsic ${op} does`);
}
