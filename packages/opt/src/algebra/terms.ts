import { type AluInfo, type AluOp, aluFamilyOp, aluInfo, findAluInfo } from "@nir/core";
import { type Change, type Expression, type Operation, type Rule, VARIABLE_COUNT, type Variable } from "./rule.js";

/** A node of a compiled rule. Every kind has this one shape, which keeps the matcher monomorphic. */
export interface Term {
  readonly kind: "operation" | "literal" | "float" | "size" | Variable["accepts"];
  /** An opcode or a family. */
  readonly name: string;
  /** The opcode, or `undefined` for a family. */
  readonly op: AluOp | undefined;
  /** Of an operation, what its opcode or all of its family have in common. */
  readonly info: AluInfo;
  readonly operands: readonly Term[];
  /** Where the matched value is kept: by a variable, and by an operation that is in the pattern. Else -1. */
  readonly slot: number;
  readonly value: number;
  /** The bit of the matcher's counter that swaps the first two operands, or 0. */
  readonly swap: number;
  readonly once: boolean;
}

export interface CompiledRule {
  readonly pattern: Term;
  readonly replacement: Term;
  readonly condition: Term | undefined;
  readonly changes: Change;
  /** How many ways there are to order the operands of the pattern's commutative operations. */
  readonly orders: number;
  readonly hasOnce: boolean;
  /** It makes a function that `lowerAlu` expands. */
  readonly composes: boolean;
}

const FUNCTIONS = ["fclamp", "nclamp", "iclamp", "uclamp", "flrp", "flength", "fdistance", "fnormalize"];

/** The properties of an opcode, or those that the members of a family share. */
export function sharedInfo(name: string): AluInfo {
  return findAluInfo(name) ?? aluInfo((aluFamilyOp(name, 2) ?? aluFamilyOp(name, 32)) as AluOp);
}

/** What rules are indexed by: the family of an opcode that has one, and else the opcode. */
export function dispatchKey(name: string): string {
  return findAluInfo(name)?.family ?? name;
}

function leaf(kind: Term["kind"], slot: number, value: number, operands: readonly Term[] = []): Term {
  return { kind, name: "", op: undefined, info: aluInfo("mov"), operands, slot, value, swap: 0, once: false };
}

function same(x: Term, y: Term): boolean {
  if (x.kind !== y.kind || x.name !== y.name) return false;
  if (x.kind !== "operation") return x.slot === y.slot && Object.is(x.value, y.value);
  return x.operands.every((operand, i) => same(operand, y.operands[i]));
}

export function compileRule(rule: Rule): CompiledRule {
  const inner: Term[] = [];
  let orders = 1;
  let hasOnce = false;
  let inPattern = true;

  function operation(source: Operation, once: boolean): Term {
    const name = source[0];
    const operands = (source.slice(1) as Expression[]).map(compile);
    const op = findAluInfo(name)?.name;
    const term = {
      kind: "operation" as const,
      name,
      op,
      info: sharedInfo(name),
      operands,
      slot: -1,
      value: 0,
      swap: 0,
      once,
    };
    if (!inPattern) term.slot = inner.find((other) => same(term, other))?.slot ?? -1;
    else if (source !== rule.pattern) term.slot = VARIABLE_COUNT + inner.push(term) - 1;
    if (inPattern && term.info.commutative && !same(operands[0], operands[1])) {
      term.swap = orders;
      orders *= 2;
    }
    hasOnce ||= once;
    return term;
  }

  function compile(source: Expression): Term {
    if (typeof source === "number") return leaf("literal", -1, source);
    if ("slot" in source) return leaf(source.accepts, source.slot, 0);
    if ("float" in source) return leaf("float", -1, source.float);
    if ("sizeOf" in source) return leaf("size", -1, 0, [compile(source.sizeOf)]);
    return "once" in source ? operation(source.once, true) : operation(source, false);
  }

  const pattern = compile(rule.pattern);
  inPattern = false;
  const replacement = compile(rule.replacement);
  return {
    pattern,
    replacement,
    condition: rule.condition && compile(rule.condition),
    changes: rule.changes,
    orders,
    hasOnce,
    composes: replacement.slot < 0 && FUNCTIONS.includes(replacement.name) && replacement.name !== pattern.name,
  };
}
