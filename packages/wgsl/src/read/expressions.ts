import {
  Access,
  type Def,
  type DerefInstr,
  derefPath,
  derefVariable,
  identitySwizzle,
  isNumericType,
  type NumericType,
  type ShaderFunction,
} from "@nir/core";
import {
  binary,
  type CopiedArgument,
  convert,
  FunctionBuilder,
  isAggregate,
  type Numeric,
  type Operator,
  type Place,
  scalars,
  swizzle,
  type Value,
} from "@nir/front";
import type * as tree from "@nir/wgsl-source";
import { conversionRange } from "../native/guards.js";
import { readBuiltin } from "./builtins/builtin.js";
import type { FixedArgument, Program } from "./program.js";
import { bitsOf, type Types } from "./types.js";

/** How many operations of the right side of `&&` or `||` may run when its left side has already decided. */
const MAX_EAGER_DEPTH = 3;

const isMemory = (base: tree.Expression): boolean => base.isReference || base.type.kind === "pointer";

/** Whether an expression is a little arithmetic on what the function holds as values, and so is not worth a branch. */
function isCheap(e: tree.Expression, depth: number): boolean {
  if (e.value !== undefined) return true;
  if (e.kind === "identifier")
    return e.type.kind !== "pointer" && (e.declaration!.kind !== "var" || !e.declaration!.isGlobal);
  if (e.kind === "member") return isCheap(e.base, depth);
  if (!depth) return false;
  if (e.kind === "unary") return e.op !== "*" && isCheap(e.base, depth - 1);
  return (
    e.kind === "binary" && e.op !== "/" && e.op !== "%" && isCheap(e.left, depth - 1) && isCheap(e.right, depth - 1)
  );
}

/** Reads expressions, from left to right. One that has a constant value is that, and its operands are not looked at. */
export class ExpressionReader extends FunctionBuilder {
  readonly types: Types;
  /** What each `let` and parameter holds, and where each local variable and pointer leads. */
  protected readonly values: Map<tree.Declaration, Value> = new Map();
  protected readonly places: Map<tree.Declaration, Place> = new Map();

  /** An expression that `isEarly` is computed when the pipeline is made, and can have no branches and no memory. */
  constructor(
    readonly program: Program,
    fn: ShaderFunction,
    private readonly isEarly = false,
  ) {
    super(fn);
    this.types = program.module.types;
  }

  /** WebGPU lets nothing write a buffer that is bound for reading. */
  protected override accessOf(deref: DerefInstr): number {
    return deref.mode === "ssbo" && derefVariable(deref)!.access & Access.readonly ? Access.canReorder : 0;
  }

  private index(e: tree.Expression): number | Def {
    return e.value === undefined ? this.def(this.value(e)) : Number(e.value);
  }

  /** Where a reference or a pointer leads. */
  place(e: tree.Expression): Place {
    if (e.kind === "unary") return this.place(e.base);
    if (e.kind === "index") return this.access(this.place(e.base), this.index(e.index));
    if (e.kind === "member") {
      const whole = this.place(e.base);
      return whole.type.kind === "struct" ? this.access(whole, e.indices[0]) : this.select(whole, e.indices);
    }
    const declaration = (e as tree.Identifier).declaration!;
    if (e.kind === "call") this.program.module.unsupported(e, "a buffer view cannot be compiled yet");
    if (!declaration.isGlobal) return this.places.get(declaration)!;
    const root = this.root(this.program.variables.get(declaration)!);
    return root.type.kind === "struct" && declaration.type.kind !== "struct" ? this.access(root, 0) : root;
  }

  numeric(e: tree.Expression): Numeric {
    return this.value(e) as Numeric;
  }

  value(e: tree.Expression): Value {
    if (e.value !== undefined) {
      const type = this.types.of(e.type);
      if (isNumericType(type)) return this.literal(bitsOf(e.value, type), type.bitSize);
      return this.constant(this.types.constant(e.value, type), type);
    }
    if (e.kind === "member" && e.base.type.kind === "vector" && isMemory(e.base)) return this.components(e);
    if (e.isReference) return this.load(this.place(e));
    switch (e.kind) {
      case "identifier":
        return this.named(e);
      case "member":
        return e.base.type.kind === "struct"
          ? this.part(this.value(e.base), this.types.of(e.base.type), e.indices[0])
          : swizzle(this.numeric(e.base), e.indices);
      case "index":
        return this.element(e);
      case "unary":
        return this.b.alu(e.op !== "-" ? "inot" : this.types.numeric(e.type).base === "float" ? "fneg" : "ineg", [
          this.numeric(e.base),
        ]);
      case "binary":
        return e.op === "&&" || e.op === "||" ? this.logical(e.op, e) : this.operate(e, this.numeric(e.left));
      default:
        return this.invoke(e as tree.Call)!;
    }
  }

  private named(e: tree.Identifier): Value {
    const declaration = e.declaration!;
    if (declaration.kind === "override")
      return this.constant(this.program.module.overrides.get(declaration)!, this.types.of(e.type));
    return this.values.get(declaration) ?? this.load(this.place(e));
  }

  /** Components of a vector in memory. The whole is read, so that loads can be merged, unless other lanes may write the rest. */
  private components({ base, indices }: tree.MemberAccess): Value {
    const whole = this.place(base);
    const isShared =
      whole.kind === "deref" && (whole.mode === "shared" || (whole.mode === "ssbo" && !this.accessOf(whole)));
    return isShared ? this.load(this.select(whole, indices)) : swizzle(this.load(whole) as Numeric, indices);
  }

  private element({ base, index: position }: tree.IndexAccess): Value {
    const whole = this.value(base);
    const type = this.types.of(base.type);
    const index = this.index(position);
    if (typeof index === "number" || type.kind === "vector") return this.part(whole, type, index);
    if (this.isEarly && isNumericType(this.types.of(base.type.element))) {
      const parts = Array.from({ length: base.type.count }, (_, i) => this.part(whole, type, i) as Numeric);
      return parts.reduce((chosen, part, i) => this.b.bcsel(this.b.ieq(index, i), part, chosen));
    }
    const variable = base.kind === "identifier" && isAggregate(whole) && derefVariable(this.locate(whole));
    if (variable) variable.name ||= base.name;
    return this.part(whole, type, index);
  }

  private logical(op: "&&" | "||", { left, right }: tree.Binary): Value {
    const first = this.numeric(left);
    if (!this.isEarly && !isCheap(right, MAX_EAGER_DEPTH)) return this.shortCircuit(op, first, () => this.value(right));
    return this.b.alu(op === "&&" ? "iand" : "ior", [first, this.numeric(right)]);
  }

  /** A binary operation whose left side has been read. */
  protected operate({ op, left, right }: tree.Binary, x: Numeric): Def {
    const { b } = this;
    const type = this.types.numeric(left.type);
    let y = this.numeric(right);
    // A divisor of zero is an error unless it is known only at run time, and then it acts as 1. So does one that overflows.
    if ((op === "/" || op === "%") && type.base !== "float") {
      const isSafe = right.value === undefined ? this.isEarly : ![right.value].flat().includes(-1);
      if (!isSafe) y = type.base === "uint" ? b.umax(y, this.int(1)) : b.idivisor(x, y);
    }
    return binary(b, op as Operator, x, type, y, this.types.numeric(right.type));
  }

  private converted(value: Numeric, from: NumericType, to: NumericType): Numeric {
    const { b } = this;
    const saturates = from.base === "float" && (to.base === "int" || to.base === "uint");
    if (!saturates) return convert(b, value, from, to);
    const bounds = conversionRange(from.bitSize, to.base === "int").map((it) =>
      this.literal(bitsOf(it, from), from.bitSize),
    );
    return convert(b, b.fclamp(value, bounds[0], bounds[1]), from, to);
  }

  private construct({ args, type: wanted }: tree.Call): Value {
    const type = this.types.of(wanted);
    const parts = args.map((arg) => this.value(arg));
    if (!isNumericType(type)) return this.composite(type, parts);
    if (parts.length > 1) return this.b.vec((parts as Numeric[]).flatMap(scalars));
    const given = this.types.numeric(args[0].type);
    const value = this.converted(parts[0] as Numeric, given, type);
    const splat = (): number[] => identitySwizzle(type.components).map(() => 0);
    return given.components < type.components ? swizzle(value, splat()) : value;
  }

  private callFunction(declaration: tree.FunctionDeclaration, args: readonly tree.Expression[]): Value | undefined {
    const passed: (Value | CopiedArgument)[] = [];
    const fixed = args.map((arg): FixedArgument | undefined => {
      const { kind, space } = arg.type;
      const isFixed = kind === "pointer" ? space !== "function" : kind === "texture" || kind === "sampler";
      const given = kind === "pointer" ? this.place(arg) : this.value(arg);
      if (!isFixed) {
        // WGSL refuses a call whose pointers could tell a copy from the variable itself.
        const isCopied = kind === "pointer" && given.kind !== "deref";
        passed.push(isCopied ? { kind: "copied", place: given as Place, isRead: true } : (given as Value));
        return undefined;
      }
      const path = derefPath(given as DerefInstr).slice(1);
      for (const step of path) if (step.op === "deref_array") passed.push(step.srcs[1].def);
      const steps = path.map((step) => (step.op === "deref_struct" ? step.member : undefined));
      return { variable: derefVariable(given as DerefInstr)!, steps };
    });
    return this.call(this.program.callee(declaration, fixed), passed);
  }

  /** A call of any kind, which gives nothing if its function has no result. */
  protected invoke(e: tree.Call): Value | undefined {
    if (e.builtin) return readBuiltin(this, e);
    return e.declaration?.kind === "function" ? this.callFunction(e.declaration, e.args) : this.construct(e);
  }
}
