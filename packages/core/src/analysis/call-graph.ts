import { NirError } from "../errors.js";
import type { CallInstr } from "../ir/instr.js";
import type { Shader, ShaderFunction } from "../ir/shader.js";
import { instrsOfKind } from "../ir/walk.js";

/**
 * The functions that the entry point reaches, each with the calls of it. A function comes after all that it calls, so
 * recursion is an error.
 */
export function callGraph({ entryPoint }: Shader): Map<ShaderFunction, CallInstr[]> {
  const ordered = new Map<ShaderFunction, CallInstr[]>();
  const entered = new Map<ShaderFunction, CallInstr[]>();
  const stack: [fn: ShaderFunction, waiting: CallInstr[]][] = [];
  const enter = (fn: ShaderFunction, calls: CallInstr[]): void => {
    entered.set(fn, calls);
    stack.push([fn, instrsOfKind(fn, "call").reverse()]);
  };
  enter(entryPoint, []);
  while (stack.length) {
    const [fn, waiting] = stack[stack.length - 1];
    const call = waiting.pop();
    if (!call) {
      ordered.set(fn, entered.get(fn)!);
      stack.pop();
    } else if (!entered.get(call.callee)?.push(call)) enter(call.callee, [call]);
    else if (!ordered.has(call.callee))
      throw new NirError("input", `the function ${JSON.stringify(call.callee.name)} calls itself`, {
        origin: call.origin,
      });
  }
  return ordered;
}
