import { blockInstrs, blockOrder, instrs, listNodes } from "@nir/core";

/** All that a shader holds, as plain data, read through the public API and without the printer. */
export function outline(shader) {
  const ids = new Map();
  const structs = [];
  const specs = new Map(shader.specConstants.map((constant, i) => [constant, i]));
  const variables = new Map(
    [...shader.variables, ...shader.functions.flatMap((fn) => fn.locals)].map((v, i) => [v, i]),
  );

  function data(value, isRoot = false) {
    if (typeof value !== "object") return value;
    if (!isRoot && specs.has(value)) return { spec: specs.get(value) };
    if (!isRoot && value.kind === "struct") {
      if (!ids.has(value)) ids.set(value, structs.push(value) - 1);
      return { struct: ids.get(value) };
    }
    if (Array.isArray(value)) return value.map((item) => data(item));
    const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
    const said = entries.filter(([key, item]) => item !== undefined && !(OPTIONAL.has(key) && isEmpty(item)));
    return Object.fromEntries(said.map(([key, item]) => [key, data(item)]));
  }

  function body(fn) {
    const numbers = new Map(instrs(fn).map((instr, i) => [instr, i]));
    const order = blockOrder(fn);
    const instruction = (instr) => {
      const { op, numComponents, bitSize, flags, name, mode } = instr;
      const srcs = instr.srcs.map((src) => [
        instr.kind === "phi" ? order.indexOf(src.pred) : instr.kind === "tex" && src.kind,
        numbers.get(src.def),
        src.swizzle,
      ]);
      if (instr.kind === "phi") srcs.sort((a, b) => a[0] - b[0]);
      const own =
        op === "deref_var"
          ? variables.get(instr.variable)
          : op === "call"
            ? shader.functions.indexOf(instr.callee)
            : data(instr[OWN[op] ?? OWN[instr.kind]]);
      return { op, numComponents, bitSize, flags, name, mode, type: data(instr.type), srcs, own };
    };
    const list = (nodes) =>
      nodes &&
      listNodes(nodes).map((node) => {
        if (node.kind === "block") return blockInstrs(node).map(instruction);
        if (node.kind === "loop") return [node.control, list(node.body), list(node.continueList)];
        return [node.control, numbers.get(node.condition.def), list(node.thenList), list(node.elseList)];
      });
    return list(fn.body);
  }

  const whole = {
    stage: shader.stage,
    info: data({ ...shader.info, unknownLines: [...shader.info.unknownLines] }),
    specs: shader.specConstants.map((constant) => data(constant, true)),
    variables: data(shader.variables),
    entryPoint: shader.functions.indexOf(shader.entryPoint),
    functions: shader.functions.map((fn) => [fn.name, data(fn.params), data(fn.locals), body(fn)]),
    structs: [],
  };
  for (const struct of structs) whole.structs.push(data(struct, true));
  return whole;
}

const OWN = { deref_struct: "member", deref_cast: "layout", tex: "params", intrinsic: "indices", load_const: "values" };
/** Fields for which empty and absent mean the same. */
const OPTIONAL = new Set(["qualifiers", "flags", "annotations"]);

function isEmpty(value) {
  return typeof value === "object" && Object.values(value).every((item) => item === undefined);
}
