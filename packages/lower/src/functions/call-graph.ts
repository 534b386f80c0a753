import {
  type CallInstr,
  type CfList,
  type CfNode,
  firstInstr,
  limits,
  NirError,
  nextInstr,
  nextNode,
  type ShaderFunction,
} from "@nir/core";

/** A function as it would be with all its calls inlined. */
interface Extent {
  size: number;
  depth: number;
  /** Its calls, each with the depth that it stands at, until they are added in. */
  readonly calls: [CallInstr, number][];
}

function measure(list: CfList | undefined, depth: number, extent: Extent): void {
  extent.depth = Math.max(extent.depth, depth);
  for (let node: CfNode | undefined = list?.first; node; node = nextNode(node)) {
    if (node.kind === "block") {
      for (let instr = firstInstr(node); instr; instr = nextInstr(instr)) {
        extent.size++;
        if (instr.kind === "call") extent.calls.push([instr, depth]);
      }
    } else {
      extent.size++;
      measure(node.kind === "if" ? node.thenList : node.body, depth + 1, extent);
      measure(node.kind === "if" ? node.elseList : node.continueList, depth + 1, extent);
    }
  }
}

/** Refuses, before anything is built, a call tree that recurses or that would be too large or too deep once inlined. */
export function checkCallTree(root: ShaderFunction): void {
  const extents = new Map<ShaderFunction, Extent>();
  const enter = (fn: ShaderFunction): Extent => {
    const extent: Extent = { size: fn.locals.length, depth: 0, calls: [] };
    measure(fn.body, 0, extent);
    extents.set(fn, extent);
    return extent;
  };
  const stack = [enter(root)];
  while (stack.length) {
    const caller = stack[stack.length - 1];
    if (caller.size > limits.instructions) {
      throw new NirError(
        "input",
        `inlining would pass the limit of ${limits.instructions.toLocaleString("en")} instructions`,
      );
    }
    // A loop's exit test may stand one level over the limit. Core refuses anything else there as it is inserted.
    if (caller.depth > limits.controlFlowDepth + 1) {
      throw new NirError(
        "input",
        `inlining would nest control flow deeper than the limit of ${limits.controlFlowDepth.toLocaleString("en")}`,
      );
    }
    if (!caller.calls.length) {
      stack.pop();
      continue;
    }
    const [call, depth] = caller.calls[caller.calls.length - 1];
    const callee = extents.get(call.callee);
    if (!callee) stack.push(enter(call.callee));
    else if (callee.calls.length)
      throw new NirError("input", `the function ${JSON.stringify(call.callee.name)} calls itself`);
    else {
      caller.size += callee.size;
      caller.depth = Math.max(caller.depth, depth + callee.depth);
      caller.calls.pop();
    }
  }
}
