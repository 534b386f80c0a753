import {
  type CfList,
  type CfNode,
  firstInstr,
  limits,
  NirError,
  nextInstr,
  nextNode,
  type ShaderFunction,
} from "@nir/core";

/** A function as it would be after inlining. */
interface Extent {
  size: number;
  depth: number;
}

function measure(list: CfList | undefined, depth: number, extent: Extent, inlined: Map<ShaderFunction, Extent>): void {
  extent.depth = Math.max(extent.depth, depth);
  for (let node: CfNode | undefined = list?.first; node; node = nextNode(node)) {
    if (node.kind === "block") {
      for (let instr = firstInstr(node); instr; instr = nextInstr(instr)) {
        const callee = instr.kind === "call" && inlined.get(instr.callee);
        extent.size++;
        if (!callee) continue;
        extent.size += callee.size;
        extent.depth = Math.max(extent.depth, depth + callee.depth);
      }
    } else {
      extent.size++;
      measure(node.kind === "if" ? node.thenList : node.body, depth + 1, extent, inlined);
      measure(node.kind === "if" ? node.elseList : node.continueList, depth + 1, extent, inlined);
    }
  }
}

/** Refuses, before anything is built, inlining that would make a shader too large or too deep. Callees come first. */
export function checkGrowth(functions: Iterable<ShaderFunction>, chosen: ReadonlySet<ShaderFunction>): void {
  const inlined = new Map<ShaderFunction, Extent>();
  let kept = 0;
  for (const fn of functions) {
    const extent: Extent = { size: fn.locals.length, depth: 0 };
    measure(fn.body, 0, extent, inlined);
    if (kept + extent.size > limits.instructions) {
      throw new NirError(
        "input",
        `inlining would pass the limit of ${limits.instructions.toLocaleString("en")} instructions`,
      );
    }
    // A loop's exit test may stand one level over the limit. Core refuses anything else there as it is inserted.
    if (extent.depth > limits.controlFlowDepth + 1) {
      throw new NirError(
        "input",
        `inlining would nest control flow deeper than the limit of ${limits.controlFlowDepth.toLocaleString("en")}`,
      );
    }
    if (chosen.has(fn)) inlined.set(fn, extent);
    else kept += extent.size;
  }
}
