// Each shader has its own functions, so entry points that came from one module hold copies of those that they shared.
// Numbering functions by what they do lets a writer join them again.
import type { Instr, Src } from "../ir/instr.js";
import type { CfList } from "../ir/nodes.js";
import type { Shader, ShaderFunction } from "../ir/shader.js";
import type { Variable } from "../ir/variable.js";
import { blockInstrs, listNodes } from "../ir/walk.js";
import { typesEqual } from "../types/query.js";
import type { Type } from "../types/types.js";
import { callGraph } from "./call-graph.js";

/**
 * Numbers the functions that a shader's entry point reaches, with callees lower than their callers. `identify` is asked
 * of each variable outside functions, other than a constant, what it is written as; and of each function, for whatever
 * else its output depends on.
 */
export type FunctionNumbering = (
  shader: Shader,
  identify: (item: Variable | ShaderFunction) => string | number,
) => Map<ShaderFunction, number>;

function numberOf<Key>(numbers: Map<Key, number>, key: Key): number {
  if (!numbers.has(key)) numbers.set(key, numbers.size);
  return numbers.get(key)!;
}

/**
 * Makes a numbering for any number of shaders. Two functions get the same number only if they have the same parameters,
 * hints and code, over the same variables, and call equal functions. Their names and source locations do not count.
 */
export function functionNumbering(): FunctionNumbering {
  const texts = new Map<string, number>();
  const described = new Map<object, string>();
  const pointers: Type[] = [];

  /** Short text that is the same for equal plain data. */
  function describe(data: unknown): string {
    if (typeof data !== "object" || !data) return typeof data === "string" ? JSON.stringify(data) : String(data);
    let text = described.get(data);
    if (text) return text;
    // Only through a pointer can a type contain itself.
    if ((data as Type).kind === "pointer") {
      const at = pointers.findIndex((other) => typesEqual(other, data as Type));
      text = `*${at < 0 ? pointers.push(data as Type) - 1 : at}`;
    } else {
      const fields = Object.entries(data).flatMap(([key, it]) => (it === undefined ? [] : `${key}:${describe(it)}`));
      text = `#${numberOf(texts, fields.sort().join())}`;
    }
    described.set(data, text);
    return text;
  }

  return (shader, identify) => {
    const numbers = new Map<ShaderFunction, number>();
    // In their order, an expression finds its operands already described.
    shader.specConstants.forEach(describe);
    for (const fn of callGraph(shader).keys()) {
      // Values, blocks and locals go by the order in which they are first mentioned.
      const own = new Map<object, number>();
      const variable = (it: Variable): unknown[] => {
        const { mode, type, initializer, precision, access, annotations } = it;
        if (mode !== "function_temp" && mode !== "constant") return [identify(it)];
        return [numberOf(own, it), mode, type, initializer, precision, access, annotations];
      };
      const source = ({ def, swizzle, tag }: Src): string =>
        `${numberOf(own, def)}.${swizzle}.${typeof tag === "object" ? numberOf(own, tag) : tag}`;
      const particulars = (instr: Instr): unknown[] => {
        if (instr.kind === "intrinsic") return [instr.indices];
        if (instr.kind === "tex") return [instr.params];
        if (instr.kind === "load_const") return [...instr.values];
        if (instr.kind === "call") return [numbers.get(instr.callee)];
        if (instr.op === "deref_var") return variable(instr.variable);
        if (instr.op === "deref_cast") return [instr.mode, instr.type, instr.layout];
        return instr.op === "deref_struct" ? [instr.member] : [];
      };
      const words = [describe(identify(fn)), fn.control, ...fn.params.map((it) => describe({ ...it, name: "" }))];
      const addList = (list: CfList | undefined): void => {
        words.push("{");
        for (const node of list ? listNodes(list) : []) {
          if (node.kind === "block") {
            words.push(`block ${numberOf(own, node)}`);
            for (const instr of blockInstrs(node)) {
              const { op, numComponents, bitSize, flags, srcs } = instr;
              const head = [numberOf(own, instr), op, numComponents, bitSize, flags];
              words.push(`${head} ${srcs.map(source).join(" ")} ${particulars(instr).map(describe)}`);
            }
          } else {
            words.push(`${node.kind === "if" ? source(node.condition) : "loop"} ${node.control}`);
            addList(node.kind === "if" ? node.thenList : node.body);
            addList(node.kind === "if" ? node.elseList : node.continueList);
          }
        }
        words.push("}");
      };
      addList(fn.body);
      numbers.set(fn, numberOf(texts, words.join("\n")));
    }
    return numbers;
  };
}
