// Atomics and barriers, in the memory model that GLSL has without `GL_KHR_memory_scope_semantics`. A scope or a
// semantics that only Vulkan's own model has becomes the next stronger one.
import {
  Access,
  type AtomicOp,
  type Def,
  type DerefInstr,
  type Indices,
  type Scope,
  Semantics,
  type VariableMode,
} from "@nir/core";
import type { BuiltinExpression, Expression } from "../../check/tree.js";
import { type Body, Precision } from "./body.js";
import { locate } from "./places.js";

/** By the value of `gl_ScopeDevice` and its kin. */
const SCOPES: readonly Scope[] = ["device", "device", "workgroup", "subgroup", "invocation"];

/** The bits of `gl_StorageSemanticsImage` and its kin. */
const STORAGE = { image: 0x800, ssbo: 0x40, shared: 0x100, global: 0x40 };
const ALL_STORAGE = 0x940;

/** The bits of `gl_SemanticsAcquire` and its kin. */
const [ACQUIRE, RELEASE, BOTH_WAYS] = [2, 4, 8];

type Ordering = Pick<Indices, "memoryScope" | "memorySemantics" | "memoryModes">;

function semanticsOf(bits: number): number {
  return (bits & (ACQUIRE | BOTH_WAYS) && Semantics.acquire) | (bits & (RELEASE | BOTH_WAYS) && Semantics.release);
}

/** Semantics with no storage order nothing, and so does storage with no semantics. */
function ordering(scope: number, storage: number, semantics: number): Ordering {
  const memoryScope = SCOPES[scope] ?? "device";
  const memorySemantics = storage & ALL_STORAGE && scope !== 4 ? semanticsOf(semantics) : 0;
  const memoryModes = Object.entries(STORAGE).flatMap(([mode, bit]) =>
    memorySemantics && storage & bit ? (mode as VariableMode) : [],
  );
  return { memoryScope, memorySemantics, memoryModes };
}

export function callBarrier(f: Body, { callee: { name }, args, at }: BuiltinExpression): Def {
  const given = args.map((arg) => f.known(arg)[0]);
  const scope = name.startsWith("subgroup") ? 3 : name === "barrier" || name.startsWith("group") ? 2 : 1;
  const only = name === "barrier" ? "Shared" : /Shared|Buffer|Image/.exec(name)?.[0];
  const storage =
    only === "Shared" ? STORAGE.shared : only === "Buffer" ? STORAGE.ssbo : only ? STORAGE.image : ALL_STORAGE;
  const waits = !/memory/i.test(name);
  const executionScope = waits ? (SCOPES[given.shift() ?? scope] ?? "workgroup") : "none";
  f.standAt(at);
  f.noteWrite();
  return f.intrinsic("barrier", [], {
    executionScope,
    ...ordering(given[0] ?? scope, given[1] ?? storage, given[2] ?? BOTH_WAYS),
  });
}

/** An atomic on `target`, which is a deref, or an image with a coordinate and a sample. `rest` are the arguments after those. */
export function atomic(
  f: Body,
  expression: BuiltinExpression,
  target: readonly Def[],
  rest: readonly Expression[],
  indices: Partial<Indices>,
): Def {
  const { callee, args } = expression;
  const { base, bitSize } = args[0].type.element;
  const operation = callee.name.replace(/^.*tomic/, "").toLowerCase();
  const count = operation === "compswap" ? 2 : operation === "load" ? 0 : 1;
  const srcs = [...target, ...rest.slice(0, count).map((arg) => f.aside(arg))];
  const [scope = 1, storage = 0, semantics = 0, , unequal = 0] = rest.slice(count).map((arg) => f.known(arg)[0]);
  const options = { ...indices, ...ordering(scope, storage, semantics) };
  const isImage = target.length > 1;
  f.precision = Precision.high;
  f.begin(expression);
  f.noteWrite();
  if (operation === "load" || operation === "store") {
    if (options.memorySemantics & (count ? Semantics.acquire : Semantics.release))
      f.module.checked.refuse("input", expression.at, `an atomic ${operation} cannot ${count ? "acquire" : "release"}`);
    const access = options.access! | Access.atomic;
    if (!isImage) return f.intrinsic(`${operation}_deref`, srcs, { ...options, access });
    const typed = { [count ? "srcType" : "destType"]: `${base}${bitSize}` };
    return f.intrinsic(`image_deref_${operation}`, [...srcs, f.int(0)], { ...options, ...typed, access });
  }
  const op = `${isImage ? "image_" : ""}deref_atomic`;
  if (count === 2)
    return f.intrinsic(`${op}_swap`, srcs, { ...options, atomicOp: "cmpxchg", unequalSemantics: semanticsOf(unequal) });
  const letter = base === "float" || operation === "min" || operation === "max" ? base![0] : "i";
  return f.intrinsic(op, srcs, {
    ...options,
    atomicOp: operation === "exchange" ? "xchg" : ((letter + operation) as AtomicOp),
  });
}

export function callAtomic(f: Body, expression: BuiltinExpression): Def {
  const [memory, ...rest] = expression.args;
  const deref = locate(f, memory) as DerefInstr;
  return atomic(f, expression, [deref], rest, { access: f.atomicAccess(deref) });
}
