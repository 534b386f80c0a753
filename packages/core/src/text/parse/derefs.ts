import { intToBits } from "../../alu/index.js";
import { suggestion } from "../../errors.js";
import type { Def, DerefInstr, Shape } from "../../ir/instr.js";
import { MODES } from "../../ir/spelling.js";
import { InstrNode, plainSrc } from "../../ir/storage.js";
import type { Variable, VariableMode } from "../../ir/variable.js";
import type { Type } from "../../types/types.js";
import { indexText } from "../omissions.js";
import type { DeclarationReader } from "./declarations.js";
import { ANY_NAME, declaredName, type Scanner, shown } from "./scanner.js";
import { alike } from "./structs.js";
import { VALUE, type Values } from "./values.js";

/** The `(mode type)` that ends a deref, which may be left out. */
type Stated = { readonly mode: VariableMode; readonly type: Type | undefined } | undefined;

const READERS: Partial<Record<string, "cast" | "variable" | "member">> = {
  deref_cast: "cast",
  deref_var: "variable",
  deref_struct: "member",
};

/** Reads the deref instructions of one function. */
export class DerefReader {
  constructor(
    private readonly s: Scanner,
    private readonly values: Values,
    private readonly declarations: DeclarationReader,
    private readonly findVariable: (label: string) => Variable | undefined,
  ) {}

  private stated(): Stated {
    const { s } = this;
    if (!s.eat("(")) return undefined;
    const mode = s.choice(MODES);
    s.match(/(?:high|medium|low)p /y);
    const type = s.peek() === 41 ? undefined : this.declarations.types.read();
    s.expect(")");
    return { mode, type };
  }

  private parent(): DerefInstr {
    const def = this.values.read();
    return def.kind === "deref" ? def : this.s.fail("the parent is not a deref");
  }

  /** The value behind a constant index: the one named by a suffix, one in scope, or else a new one. */
  private constantIndex(text: string): Def {
    const { s, values } = this;
    if (s.eat("(index=")) {
      const named = values.read();
      if (named.kind !== "load_const" || indexText(named) !== text) s.fail(`this value is not the constant ${text}`);
      s.expect(")");
      return named;
    }
    const found = values.constants.find(text);
    if (found) return found;
    const bitSize = Math.abs(Number(text)) < 2 ** 32 ? 32 : 64;
    const constant = new InstrNode("load_const", "load_const", undefined, 1, bitSize, [
      intToBits(BigInt(text), bitSize),
    ]);
    values.append(constant);
    return constant as Def;
  }

  private cast(node: InstrNode): Stated {
    const { s } = this;
    const layout = { stride: 0, alignMul: 0, alignOffset: 0 };
    s.expect("(");
    node.type = this.declarations.types.read();
    s.expect("*");
    s.expect(")");
    node.srcs = [plainSrc(node, this.values.read())];
    const stated = this.stated() ?? s.expected("the mode in brackets");
    node.mode = stated.mode;
    if (s.eat("(")) {
      s.list(")", () => {
        const key = s.choice(["ptr_stride", "align_mul", "align_offset"]);
        s.expect("=");
        layout[key === "ptr_stride" ? "stride" : key === "align_mul" ? "alignMul" : "alignOffset"] = s.integer();
      });
    }
    node.data = layout;
    return stated;
  }

  private variable(node: InstrNode): Stated {
    const { s } = this;
    const label = /\S/.test(s.text[s.at] ?? "") ? s.label(ANY_NAME) : "";
    const variable = this.findVariable(label) ?? s.fail(`the variable ${shown(label)} is not declared`);
    node.data = variable;
    node.type = variable.type;
    node.mode = variable.mode;
    return this.stated();
  }

  private member(node: InstrNode): Stated {
    const { s } = this;
    const parent = this.parent();
    const { type } = parent;
    s.expect("->");
    const label = s.label(/[^\s[]+/y);
    const { start } = s;
    const stated = this.stated();
    if (type.kind !== "struct") return s.fail("the parent is not a struct", start);
    const member = this.declarations.structs.member(type, label, declaredName(label), stated?.type);
    if (member === undefined) {
      const near = suggestion(
        label,
        type.members.map(({ name }) => name).filter((name) => /^\w{1,100}$/.test(name)),
      );
      return s.fail(`${shown(type.name)} has no member ${shown(label)}${near}`, start);
    }
    node.srcs = [plainSrc(node, parent)];
    node.data = member;
    node.type = type.members[member].type;
    node.mode = parent.mode;
    return stated;
  }

  private element(node: InstrNode): Stated {
    const { s } = this;
    const bracketed = s.eat("(*");
    const parent = this.parent();
    const { type } = parent;
    if (node.op === "deref_ptr_as_array") node.type = type;
    else if (type.kind !== "image" && "element" in type && type.element) node.type = type.element;
    else s.fail("the parent is not an array, a matrix or a vector");
    if (bracketed) s.expect(")");
    s.expect("[");
    const index = s.sees(VALUE) ? this.values.read() : s.word("an index", /-?\d{1,20}\b/y);
    s.expect("]");
    const stated = this.stated();
    node.srcs = [plainSrc(node, parent), plainSrc(node, typeof index === "string" ? this.constantIndex(index) : index)];
    node.mode = parent.mode;
    return stated;
  }

  read(op: string, shape: Shape | undefined): InstrNode {
    const { s } = this;
    const { start } = s;
    const node = new InstrNode("deref", op, undefined, 1, 32, undefined);
    if (op !== "deref_cast") s.expect("&");
    const stated = this[READERS[op] ?? "element"](node);
    if (stated && stated.mode !== node.mode) s.fail(`the mode must be ${node.mode}, not ${stated.mode}`, start);
    if (stated?.type && !alike(stated.type, node.type!))
      s.fail("the type is not that of what the deref selects", start);
    const { numComponents, bitSize } = shape ?? node.srcs[0]?.def ?? node;
    node.numComponents = numComponents;
    node.bitSize = bitSize;
    return node;
  }
}
