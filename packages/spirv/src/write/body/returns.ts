import { type Block, type FunctionResult, identitySwizzle, lastInstr } from "@nir/core";
import { Op } from "../../grammar/enums.js";
import type { Value } from "../module/value.js";
import { localType } from "../module/variables.js";
import { assemble } from "./aggregates.js";
import type { FunctionWriter } from "./function-writer.js";
import type { Place } from "./places.js";

function returned(f: FunctionWriter, result: FunctionResult, block: Block): Value {
  const type = localType(f.module, result.type);
  const def = result.values?.get(block);
  if (def) return f.operands.typed({ def, swizzle: identitySwizzle(def.numComponents) }, type);
  const memory = f.params[result.index] as Place | undefined;
  if (!memory) return assemble(f, f.held.get(block), type);
  f.open(Op.Load, type).word(memory.base.id);
  return f.close(type);
}

/** Leaves the function from the end of a block of the IR. */
export function writeReturn(f: FunctionWriter, block: Block): void {
  if (f.result) {
    f.code.origin = lastInstr(block)?.origin;
    f.terminate(Op.ReturnValue, [returned(f, f.result, block).id]);
  } else f.terminate(Op.Return);
}
