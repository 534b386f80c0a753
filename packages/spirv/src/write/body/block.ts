// Straight-line code: each instruction goes to the writer for its kind.

import { type Block, FloatFlag, firstInstr, type JumpInstr, nextInstr } from "@nir/core";
import { unsupported } from "../code.js";
import { accessAggregate } from "./aggregates.js";
import { writeAlu } from "./alu.js";
import { writeCall } from "./calls.js";
import { decorateFastMath } from "./fast-math.js";
import type { FunctionWriter } from "./function-writer.js";
import { writeTex } from "./images.js";
import { writeIntrinsic } from "./intrinsics.js";
import { visitDeref } from "./pointers.js";
import { writeReturn } from "./returns.js";

function writeJump(f: FunctionWriter, { op, block }: JumpInstr): void {
  if (op === "break") f.loop!.exit.jumpFrom(block);
  else if (op === "continue") f.loop!.next.jumpFrom(block);
  else if (op === "return" || f.fn === f.fn.shader.entryPoint) writeReturn(f, block);
  else throw unsupported("only the entry point can end an invocation; inline the function first");
}

export function writeBlock(f: FunctionWriter, block: Block): void {
  const { code } = f;
  const { signatures } = f.context;
  const { debug } = f.module;
  debug?.reach(f, block);
  for (let instr = firstInstr(block); instr && f.current; instr = nextInstr(instr)) {
    f.instr = instr;
    code.origin = instr.origin;
    switch (instr.kind) {
      case "alu": {
        const firstNew = code.bound;
        writeAlu(f, instr);
        if (instr.flags >= FloatFlag.keepNan) decorateFastMath(f, instr, firstNew);
        break;
      }
      case "deref":
        // Most are only steps of a chain, which is written where it is used.
        if ((instr.op !== "deref_var" && instr.op !== "deref_struct") || instr.mode === "global") visitDeref(f, instr);
        break;
      case "intrinsic":
        if (!signatures || !(signatures.results.omitted.has(instr) || accessAggregate(f, instr)))
          writeIntrinsic(f, instr);
        break;
      case "tex":
        writeTex(f, instr);
        break;
      case "phi":
        if (!f.operands.isBound(instr)) f.operands.alias(instr, instr.srcs[0].def);
        break;
      case "call":
        f.stores.flush();
        writeCall(f, instr);
        break;
      case "jump":
        f.stores.flush();
        writeJump(f, instr);
        break;
    }
    debug?.reach(f, instr);
  }
  f.stores.flush();
  code.origin = undefined;
}
