import { aluOps, findAluInfo } from "../../alu/index.js";
import { suggestion } from "../../errors.js";
import { addContinueList, insertIf, insertLoop } from "../../ir/control-flow.js";
import { atEnd } from "../../ir/cursor.js";
import { linkBlock } from "../../ir/edges.js";
import type { Def, Instr, Shape } from "../../ir/instr.js";
import { canNest, tooDeep } from "../../ir/nesting.js";
import { type Block, type CfList, enclosingLoop } from "../../ir/nodes.js";
import type { ShaderFunction } from "../../ir/shader.js";
import { FLAG_WORDS } from "../../ir/spelling.js";
import { InstrNode, linkInstr, plainSrc, unlinkUse } from "../../ir/storage.js";
import { isPlain } from "../../ir/uses.js";
import type { Variable } from "../../ir/variable.js";
import { DerefReader } from "./derefs.js";
import { readShape } from "./numbers.js";
import { finishIntrinsic, knownIntrinsic, readAlu, readConstant, readIntrinsic, readTex } from "./operations.js";
import { type Scanner, shown } from "./scanner.js";
import type { ShaderReader } from "./shader.js";
import { VALUE, Values } from "./values.js";

const MARK = /(?:con|div)\b/y;
const KEYWORD = /(?:block|if|loop|decl_var)\b/y;
const DEREF = /^deref_(?:var|struct|array|ptr_as_array|cast)$/;
const NUMBERED_VALUE = /^(?:%|ssa_)\d+$/;
const JUMP = /^(?:break|continue|return|halt)$/;

/** Phis and the edges of jumps are added last, when every block and value is known and no edge will change again. */
interface PendingPhi {
  readonly node: InstrNode;
  readonly block: Block;
  readonly srcs: [label: string, value: string, at: number][];
}

/** Reads one `impl`, from the line after its opening brace. */
export class BodyReader {
  private readonly values: Values;
  private readonly derefs: DerefReader;
  private readonly locals = new Map<string, Variable>();
  private readonly labels = new Map<string, Block>();
  private readonly phis: PendingPhi[] = [];
  private readonly jumps: Block[] = [];
  /** The current block has had its label, or can no longer be given one. */
  private begun = false;
  private ended = false;

  constructor(
    private readonly s: Scanner,
    private readonly shader: ShaderReader,
    private readonly fn: ShaderFunction,
  ) {
    this.values = new Values(s, fn.body.first);
    this.values.constants.open.add(fn.body);
    const findVariable = (label: string): Variable | undefined => this.locals.get(label) ?? shader.variables.get(label);
    this.derefs = new DerefReader(s, this.values, shader.declarations, findVariable);
  }

  read(): void {
    const { s } = this;
    while (this.values.constants.open.size) {
      if (!s.nextLine()) s.fail(`the text ends inside the function ${shown(this.fn.name)}`);
      if (this.shader.origins.read()) continue;
      if (s.eat("}")) this.close();
      else if (this.ended) s.fail("a block can only start after an if or a loop, and the last one must be empty");
      else this.statement();
      s.endLine();
    }
    for (const block of this.jumps) linkBlock(block);
    for (const { node, block, srcs } of this.phis.reverse()) {
      linkInstr(node, block, block.first);
      node.srcs = srcs.map(([label, value, at]) => {
        const pred = this.labels.get(label) ?? s.fail(`there is no block ${shown(label)}`, at);
        return plainSrc(node, this.values.find(value, at), pred);
      });
    }
  }

  private statement(): void {
    const { s } = this;
    const at = s.start;
    s.match(MARK);
    const keyword = s.match(KEYWORD);
    if (!keyword) this.instruction(at);
    else if (keyword === "block") this.label(at);
    else if (keyword === "decl_var") this.fn.locals.push(this.shader.variable("function_temp", this.locals, at));
    else {
      if (!canNest(this.values.block.list, keyword as "if" | "loop")) s.fail(tooDeep());
      this.enter(keyword === "if" ? this.openIf(at) : this.openLoop());
    }
  }

  private label(at: number): void {
    const { s } = this;
    const label = s.word("a label");
    if (this.labels.has(label)) s.fail(`the block ${shown(label)} is defined twice`);
    if (this.begun && this.values.block.list.depth) s.fail("a block can only start after an if or a loop");
    this.ended = this.begun;
    this.begun = true;
    this.labels.set(label, this.ended ? this.fn.endBlock : this.values.block);
    this.shader.mark(this.labels.get(label)!, at);
    s.expect(":");
  }

  private enter({ last }: CfList): void {
    this.values.constants.open.add(last.list);
    this.values.block = last;
    this.begun = false;
  }

  private hint<T extends string>(words: readonly T[]): T | "none" {
    if (!this.s.eat("[")) return "none";
    const word = this.s.choice(words);
    this.s.expect("]");
    return word;
  }

  private openIf(at: number): CfList {
    const { s } = this;
    const node = insertIf(atEnd(this.values.block), this.values.read());
    node.origin = this.shader.origins.current;
    this.shader.mark(node, at);
    // Mesa writes its hint as a comment, which hides the brace.
    const comment = s.touching(/[ \t]*\/\/ (?:don't )?flatten \{/y);
    node.control = comment
      ? comment.includes("'")
        ? "dont_flatten"
        : "flatten"
      : this.hint(["flatten", "dont_flatten"]);
    s.eat("{");
    return node.thenList;
  }

  private openLoop(): CfList {
    const node = insertLoop(atEnd(this.values.block));
    node.origin = this.shader.origins.current;
    node.control = this.hint(["unroll", "dont_unroll"]);
    this.s.expect("{");
    return node.body;
  }

  private close(): void {
    const { s } = this;
    const { list } = this.values.block;
    const owner = list.owner!;
    this.values.constants.open.delete(list);
    if (owner.kind === "if" && list === owner.thenList && s.keyword("else")) this.enter(owner.elseList);
    else if (owner.kind === "loop" && list === owner.body && s.keyword("continue")) this.enter(addContinueList(owner));
    else {
      if (owner.kind !== "function") this.enter(owner.list);
      return;
    }
    s.expect("{");
  }

  private instruction(at: number): void {
    const { s, values } = this;
    const shape = readShape(s);
    if (shape) s.match(MARK);
    const name = shape ? s.word("a value", VALUE) : s.match(VALUE);
    if (name) {
      if (values.byName.has(name)) s.fail(`${shown(name)} is defined twice`);
      s.expect("=");
    }
    if (values.block.last?.kind === "jump") s.fail("a jump must end its block", at);
    const node = this.operation(name !== undefined, shape);
    if (!name === node.numComponents > 0)
      s.fail(name ? `${node.op} has no result` : `${node.op} needs "%name =" before it`, at);
    if (name && !NUMBERED_VALUE.test(name)) node.name = name.slice(1);
    this.attributes(node);
    if (name) values.byName.set(name, node as Def);
    if (node.kind !== "phi") values.append(node);
    this.shader.count(node as Instr, at);
    this.begun = true;
  }

  /** `[flag name=…]`. */
  private attributes(node: InstrNode): void {
    const { s } = this;
    if (!s.eat("[")) return;
    while (!s.eat("]")) {
      if (s.eat("name=")) node.name = s.name();
      else node.flags |= 1 << FLAG_WORDS.indexOf(s.choice(FLAG_WORDS));
    }
  }

  private operation(hasResult: boolean, shape: Shape | undefined): InstrNode {
    const { s, values } = this;
    if (s.eat("@") || s.eat("intrinsic ")) return readIntrinsic(s, values, this.shader.indices, hasResult, shape);
    if (s.eat("(")) return readTex(s, values, shape);
    const op = s.word("an instruction");
    const alu = findAluInfo(op === "ffma_weak" ? "ffma" : op);
    if (alu) return readAlu(s, values, alu, shape);
    if (op === "load_const") return readConstant(s, shape);
    if (DEREF.test(op)) return this.derefs.read(op, shape);
    if (op === "phi") return this.phi(shape);
    if (op === "undefined")
      return new InstrNode("undef", "undef", undefined, shape?.numComponents ?? 1, shape?.bitSize ?? 32, undefined);
    if (op === "call") {
      const call = new InstrNode("call", "call", undefined, 0, 32, this.shader.function());
      call.srcs = values.readAll().map((def) => plainSrc(call, def));
      return call;
    }
    if (JUMP.test(op)) {
      if ((op === "break" || op === "continue") && !enclosingLoop(values.block))
        s.fail(`a ${op} must be inside a loop`);
      this.jumps.push(values.block);
      return new InstrNode("jump", op, undefined, 0, 32, undefined);
    }
    if (/^fdd[xy](?:_fine|_coarse)?$/.test(op)) return this.derivative(op.slice(1), shape);
    return s.fail(`there is no opcode ${shown(op)}${suggestion(op, aluOps())}`);
  }

  /** Before Mesa 24.3 a derivative was an ALU instruction, whose source could have a swizzle. */
  private derivative(name: string, shape: Shape | undefined): InstrNode {
    const mov = readAlu(this.s, this.values, findAluInfo("mov")!, undefined);
    let source = mov as Def;
    if (isPlain(mov.srcs[0])) {
      source = mov.srcs[0].def;
      unlinkUse(mov.srcs[0]);
    } else this.values.append(mov);
    return finishIntrinsic(knownIntrinsic(name, [source])!, [source], true, shape);
  }

  private phi(shape: Shape | undefined): InstrNode {
    const { s, values } = this;
    const srcs: PendingPhi["srcs"] = [];
    let like = shape;
    if (values.block.first) s.fail("a phi must come before the block's other instructions");
    if (s.peek() && s.peek() !== 91) {
      do {
        const label = s.word("a block");
        s.expect(":");
        const value = values.name();
        srcs.push([label, value, s.start]);
        like ??= values.byName.get(value);
      } while (s.eat(","));
    }
    if (!like) return s.fail("this phi needs a size, since none of its sources is defined yet");
    const node = new InstrNode("phi", "phi", undefined, like.numComponents, like.bitSize, undefined);
    this.phis.push({ node, block: values.block, srcs });
    return node;
  }
}
