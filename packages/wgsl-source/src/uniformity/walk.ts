// Builds the graph of one function. Every value has a path to the control flow in which it was computed.
import type { Overload } from "../builtins/signatures.js";
import { isWholeView } from "../check/views.js";
import {
  type Call,
  CONTINUE,
  type Expression,
  type FunctionDeclaration,
  type If,
  type Loop,
  NEXT,
  RETURN,
  RUNTIME,
  type Settings,
  type Statement,
  type Switch,
  type ValueDeclaration,
} from "../syntax/tree.js";
import { type Dependence, type Node, newNode, type Requirement, type Summary } from "./graph.js";
import { SUBGROUP_SCOPE, scopeOf } from "./scopes.js";
import { Join, Variables } from "./variables.js";

/** One run of the analysis over a module. */
export interface Pass {
  readonly scope: number;
  readonly hasSubgroupScope: boolean;
  readonly summaries: Map<FunctionDeclaration, Summary>;
}

/** Both values, which were computed in the control flow `flow`. */
function both(a: Node, b: Node, flow: Node): Node {
  return a === b || b === flow ? a : a === flow ? b : newNode([a, b]);
}

export class FunctionGraph {
  readonly start: Node = newNode([], "start");
  readonly result: Node = newNode([]);
  /** What the function leaves behind each pointer to function memory. */
  readonly written: Map<ValueDeclaration, Node> = new Map();
  readonly requirements: Requirement[] = [];
  /** By slot, which is a declaration's `mark`: the values of parameters and of each `let`. */
  private readonly values: Node[] = [];
  private readonly variables = new Variables();
  private breakTo: Join | undefined = undefined;
  private continueTo: Join | undefined = undefined;

  constructor(
    private readonly pass: Pass,
    fn: FunctionDeclaration,
  ) {
    fn.parameters.forEach((parameter, position) => {
      const value = fn.settings.stage ? this.input(parameter, fn) : newNode([], "parameter");
      const contents = parameter.space === "function" ? newNode([], "contents") : value;
      value.position = contents.position = position;
      this.declare(parameter, value, contents);
      if (contents !== value) this.written.set(parameter, newNode([]));
    });
    this.statement(fn.body, this.start);
    if (fn.body.behavior & NEXT) this.leave();
  }

  private input(parameter: ValueDeclaration, fn: FunctionDeclaration): Node {
    const inSubgroup = this.pass.scope === SUBGROUP_SCOPE;
    const isUniform = ({ settings: { builtin } }: { settings: Settings }): boolean =>
      builtin === "workgroup_id" ||
      builtin === "num_workgroups" ||
      builtin === "num_subgroups" ||
      (builtin === "subgroup_size" && fn.settings.stage === "compute") ||
      (builtin === "subgroup_id" && inSubgroup);
    const uniform = parameter.type.kind === "struct" ? parameter.type.members.every(isUniform) : isUniform(parameter);
    return uniform ? newNode([]) : newNode([], "input", parameter, parameter.name);
  }

  private declare(declaration: ValueDeclaration, value: Node, contents = value): void {
    declaration.mark = this.values.length;
    this.values.push(value);
    this.variables.current.push(contents);
  }

  private leave(): void {
    if (this.written.size === 0) return;
    for (const [parameter, node] of this.written) node.edges.push(this.variables.current[parameter.mark]);
  }

  /** What is in the memory of a reference or pointer whose address is known. */
  private contents(e: Expression, address: Node): Node {
    const root = e.root as ValueDeclaration;
    if (root.space === "function") return newNode([this.variables.current[root.mark], address]);
    return root.access === "read" ? address : newNode([], "memory", e, root.name);
  }

  private store(e: Expression, address: Node, value: Node): void {
    const root = e.root as ValueDeclaration;
    if (root.space !== "function") return;
    const edges = isWholeView(e) ? [value, address] : [value, address, this.variables.current[root.mark]];
    this.variables.set(root.mark, newNode(edges, "assignment", e, root.name));
  }

  private value(e: Expression, flow: Node): Node {
    const node = this.unloaded(e, flow);
    return e.load ? this.contents(e, node) : node;
  }

  /** A value, or the address of a reference. */
  private unloaded(e: Expression, flow: Node): Node {
    if (e.phase !== RUNTIME) return flow;
    switch (e.kind) {
      case "identifier": {
        const { kind, mark } = e.declaration as ValueDeclaration;
        const value = kind === "var" ? flow : this.values[mark];
        return value === flow ? flow : newNode([value, flow]);
      }
      case "member":
      case "unary":
        return this.value(e.base, flow);
      case "index":
        return both(this.value(e.base, flow), this.value(e.index, flow), flow);
      case "binary":
        if (e.op === "&&" || e.op === "||") return this.value(e.right, this.condition(e.left, flow));
        return both(this.value(e.left, flow), this.value(e.right, flow), flow);
      default:
        return this.call(e as Call, flow);
    }
  }

  /** The control flow under a condition. */
  private condition(e: Expression, flow: Node): Node {
    const value = this.value(e, flow);
    return value === flow ? flow : newNode([value, flow], "condition", e);
  }

  private call(e: Call, flow: Node): Node {
    const args = [flow];
    for (let i = 0; i < e.args.length; i++) args.push(this.value(e.args[i], flow));
    if (e.declaration?.kind === "function")
      return this.userCall(e, this.pass.summaries.get(e.declaration) as Summary, args);
    return e.builtin && !e.builtin.function.fold ? this.builtinCall(e, e.builtin, args) : newNode(args);
  }

  /** `args` starts with the control flow. */
  private builtinCall(e: Call, { function: { collective, access }, parameters }: Overload, args: Node[]): Node {
    const { scope, hasSubgroupScope } = this.pass;
    const { severity } = e;
    if (collective && severity && severity !== "off" && scopeOf(collective, hasSubgroupScope) === scope) {
      this.requirements.push({ node: args[0], call: e, demand: { builtin: e, parameter: undefined, severity } });
      parameters.forEach(({ name, demand }, i) => {
        if (demand !== "uniform") return;
        this.requirements.push({ node: args[i + 1], call: e, demand: { builtin: e, parameter: name, severity } });
      });
    }
    if (collective === "barrier") return args[0];
    if (collective === "reduction" && scope === SUBGROUP_SCOPE) return newNode(args);
    const varies = collective || access || (e.name === "textureLoad" && e.args[0].type.access === "read_write");
    return varies ? newNode([], "result", e, e.name) : newNode(args);
  }

  private userCall(e: Call, { demands, result, written }: Summary, args: Node[]): Node {
    const given = ({ role, position }: Node): Node =>
      role === "start"
        ? args[0]
        : role === "parameter"
          ? args[position + 1]
          : this.contents(e.args[position], args[position + 1]);
    const follow = ({ source, parameters }: Dependence, role: "result" | "written"): Node => {
      const node = newNode([args[0], ...parameters.map(given)], source ? role : "", e, e.name);
      node.origin = source?.origin ?? source;
      return node;
    };
    for (const { node, demand } of demands) this.requirements.push({ node: given(node), call: e, demand });
    const value = result ? follow(result, "result") : args[0];
    if (written.size === 0) return value;
    // All are computed from the contents before the call.
    const left = [...written].map(([position, dependence]) => ({ position, node: follow(dependence, "written") }));
    for (const { position, node } of left) this.store(e.args[position], args[position + 1], node);
    return value;
  }

  /** Walks each of the ways through an `if` or `switch`, and gives the control flow after it. */
  private branches(s: If | Switch, bodies: readonly (Statement | undefined)[], flow: Node): Node {
    const inner = this.condition(s.expression, flow);
    const { variables, breakTo } = this;
    const join = new Join(variables);
    const ends: Node[] = [];
    if (s.kind === "switch") this.breakTo = join;
    for (const body of bodies) {
      const { position } = variables;
      ends.push(body ? this.statement(body, inner) : inner);
      if (!body || body.behavior & NEXT) join.arrive();
      variables.rollBack(position, join.slots);
    }
    this.breakTo = breakTo;
    join.close();
    return s.behavior === NEXT ? flow : newNode(ends);
  }

  private loop(s: Loop, flow: Node): Node {
    const { variables, breakTo, continueTo } = this;
    if (s.initializer) this.statement(s.initializer, flow);
    // Each iteration starts from what came before the loop, or from the end of the iteration before it.
    const head = newNode([flow]);
    const carried = new Map<number, Node>();
    for (const { mark, start } of s.assigned) {
      if (start > s.body.start || carried.has(mark)) continue;
      const node = newNode([variables.current[mark]]);
      carried.set(mark, node);
      variables.set(mark, node);
    }
    const exit = new Join(variables);
    let end = head;
    if (s.expression) {
      end = this.condition(s.expression, head);
      exit.arrive();
    }
    // The `continuing` block sees the variables of the body.
    const next = s.kind === "loop" && s.continuing ? new Join(variables, Infinity) : new Join(variables);
    this.breakTo = exit;
    this.continueTo = next;
    end = this.statement(s.body, end);
    if (s.body.behavior & (NEXT | CONTINUE)) {
      if (s.body.behavior & NEXT) next.arrive();
      next.close();
      if (s.continuing) end = this.statement(s.continuing, end);
      head.edges.push(end);
      for (const [slot, node] of carried) node.edges.push(variables.current[slot]);
    }
    this.breakTo = breakTo;
    this.continueTo = continueTo;
    exit.close();
    return s.behavior & RETURN ? end : flow;
  }

  /** Gives the control flow after the statement. */
  private statement(s: Statement, flow: Node): Node {
    switch (s.kind) {
      case "block": {
        let end = flow;
        for (let i = 0; i < s.statements.length; i++) {
          end = this.statement(s.statements[i], end);
          if (!(s.statements[i].behavior & NEXT)) break;
        }
        return end;
      }
      case "declare": {
        const { declaration } = s;
        const value = declaration.initializer ? this.value(declaration.initializer, flow) : flow;
        this.declare(
          declaration,
          value === flow ? flow : newNode([value], "assignment", declaration, declaration.name),
        );
        break;
      }
      case "assign":
        this.store(s.target, this.unloaded(s.target, flow), this.value(s.expression, flow));
        break;
      case "compound":
      case "increment": {
        const { left, right } = s.expression;
        const address = this.unloaded(left, flow);
        this.store(left, address, both(this.contents(left, address), this.value(right, flow), flow));
        break;
      }
      case "call":
      case "phony":
        this.value(s.expression, flow);
        break;
      case "return":
        if (s.expression) this.result.edges.push(this.value(s.expression, flow));
        this.leave();
        break;
      case "if":
        return this.branches(s, [s.body, s.otherwise], flow);
      case "switch":
        return this.branches(
          s,
          s.clauses.map((clause) => clause.body),
          flow,
        );
      case "for":
      case "loop":
      case "while":
        return this.loop(s, flow);
      case "break":
        this.breakTo?.arrive();
        break;
      case "continue":
        this.continueTo?.arrive();
        break;
      case "break-if": {
        const end = this.condition(s.expression, flow);
        this.breakTo?.arrive();
        return end;
      }
    }
    return flow;
  }
}
