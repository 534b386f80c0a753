const FIXED: Record<string, string> = { ConstantTrue: "true", ConstantFalse: "false", ExtInstImport: "import" };

/** A name for a declaration, from its opcode and from operands whose ids have theirs. */
function describe(op: string, operands: string[]): string {
  if (op === "TypeInt") return `${operands[1] === "1" ? "i" : "u"}${operands[0]}`;
  if (op === "TypeFloat") return `f${operands[0]}`;
  if (op === "TypeVector" || op === "TypeMatrix") return operands.join("x");
  if (op === "TypePointer" || op === "Constant") return operands.join("_");
  if (op === "ConstantComposite") return `${operands[0]}_constant`;
  const stem = op.replace("Type", "").toLowerCase();
  return FIXED[op] ?? (/^(Type(Array|Function)|Undef|ConstantNull)$/.test(op) ? [stem, ...operands].join("_") : stem);
}

/**
 * Gives a disassembly's ids names: the module's own, else one that describes a declaration, else a letter for the
 * function and a count within it. One more instruction then changes few other lines.
 */
export function nameIds(text: string): string {
  const given = new Map([...text.matchAll(/OpName (%\d+) "([^"(]*)/g)].map(([, id, name]) => [id, name]));
  const names = new Map<string, string>();
  const taken = new Set<string>();
  let functions = 0;
  let count = 0;
  for (const [, id, op, rest] of text.matchAll(/(%\d+) = Op(\w+) ?(.*)/g)) {
    if (op === "Function") [functions, count] = [functions + 1, 0];
    const operands = rest.split(" ").flatMap((word) => (word ? (names.get(word) ?? word) : []));
    const made = (): string => (functions ? `${(functions + 9).toString(36)}${count++}` : describe(op, operands));
    const stem = (given.get(id) ?? made()).replaceAll("-", "n").replace(/\W/g, "_");
    let name = stem;
    for (let copy = 2; taken.has(name); copy++) name = `${stem}_${copy}`;
    taken.add(name);
    names.set(id, name);
  }
  return text
    .replace(/"(?:[^"\\]|\\.)*"|%\d+/g, (word) => (word[0] === "%" ? `%${names.get(word)}` : word))
    .replace(/^ *(%\w+ = |(?=Op))/gm, (_, result: string) => result.padStart(16));
}
