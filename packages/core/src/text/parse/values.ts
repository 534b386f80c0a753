import type { Def, Instr } from "../../ir/instr.js";
import type { Block } from "../../ir/nodes.js";
import { type InstrNode, linkInstr } from "../../ir/storage.js";
import { ConstantScope } from "../omissions.js";
import { type Scanner, shown } from "./scanner.js";

/** `%name`, or the older `ssa_N`. */
export const VALUE = /%[\w\xa1-\ufefe]+|ssa_\d+\b/y;
const ECHO = /\((?:[-+\d]|(?:true|false|nan|inf)\b)[^()\n]*\)/y;

/** The values of the function that is being read, and the block that new ones go into. */
export class Values {
  readonly constants = new ConstantScope();
  readonly byName = new Map<string, Def>();

  constructor(
    private readonly s: Scanner,
    public block: Block,
  ) {}

  /** The name of a value, past the constant that may be echoed after it. */
  name(): string {
    const { s } = this;
    const name = s.word("a value", VALUE);
    const { start } = s;
    if (s.text[s.at] === " " && s.text[s.at + 1] === "(") s.match(ECHO);
    s.start = start;
    return name;
  }

  find(name: string, at?: number): Def {
    return this.byName.get(name) ?? this.s.fail(`${shown(name)} is not defined before this use`, at);
  }

  read(): Def {
    return this.find(this.name());
  }

  /** Values between commas. */
  readAll(): Def[] {
    const defs: Def[] = [];
    if (this.s.sees(VALUE)) {
      do defs.push(this.read());
      while (this.s.eat(","));
    }
    return defs;
  }

  append(node: InstrNode): void {
    const instr = node as Instr;
    linkInstr(node, this.block, undefined);
    if (instr.kind === "load_const") this.constants.add(instr);
  }
}
