// Atomics, barriers, and the other built-in functions that take a pointer.
import {
  Access,
  type AtomicOp,
  type Def,
  type DerefInstr,
  type Indices,
  Semantics,
  type VariableMode,
} from "@nir/core";
import type * as tree from "@nir/wgsl-source";
import type { ExpressionReader } from "../expressions.js";
import type { Builtin, Builtins } from "./builtin.js";

/** The operation on signed integers, and on unsigned ones where that differs. */
const ATOMICS: Readonly<Record<string, readonly [int: AtomicOp, uint?: AtomicOp]>> = {
  Add: ["iadd"],
  Sub: ["iadd"],
  Min: ["imin", "umin"],
  Max: ["imax", "umax"],
  And: ["iand"],
  Or: ["ior"],
  Xor: ["ixor"],
  Exchange: ["xchg"],
};

/** Gets what the first argument points to, the values of the rest, and the indices of a relaxed atomic there. */
type Atomic = (
  r: ExpressionReader,
  target: DerefInstr,
  operands: Def[],
  order: Pick<Indices, "memoryScope">,
  call: tree.Call,
) => ReturnType<Builtin>;

function atomic(read: Atomic): Builtin {
  return (r, call) => {
    const target = r.place(call.args[0]) as DerefInstr;
    const operands = call.args.slice(1).map((arg) => r.def(r.value(arg)));
    r.noteWrite();
    return read(r, target, operands, { memoryScope: target.mode === "shared" ? "workgroup" : "device" }, call);
  };
}

function barrier(r: ExpressionReader, mode: VariableMode): undefined {
  r.b.barrier({
    executionScope: "workgroup",
    memoryScope: "workgroup",
    memorySemantics: Semantics.acquire | Semantics.release,
    memoryModes: [mode],
  });
  r.noteWrite();
  r.program.ordered.add(mode);
}

/** The load is volatile, so that it stays between its barriers, and the writer of WGSL can find it again. */
const workgroupUniformLoad: Builtin = (r, { args: [pointer] }) => {
  const { b } = r;
  const from = r.place(pointer) as DerefInstr;
  const copy = from.type.kind === "array" || from.type.kind === "struct" ? r.temporary(from.type) : undefined;
  const isAtomic = pointer.type.element.kind === "atomic";
  barrier(r, "shared");
  const load = copy
    ? b.copyDeref(copy, from, { srcAccess: Access.volatile })
    : b.loadDeref(
        from,
        isAtomic ? { access: Access.volatile | Access.atomic, memoryScope: "workgroup" } : { access: Access.volatile },
      );
  barrier(r, "shared");
  return copy ? r.load(copy) : load;
};

export function memoryFunctions(): Builtins {
  const table: Builtins = {
    arrayLength: (r, { args }) => r.b.derefBufferArrayLength(r.place(args[0]) as DerefInstr),
    workgroupBarrier: (r) => barrier(r, "shared"),
    storageBarrier: (r) => barrier(r, "ssbo"),
    textureBarrier: (r) => barrier(r, "image"),
    workgroupUniformLoad,
    atomicLoad: atomic(({ b }, target, _, order) => b.loadDeref(target, { ...order, access: Access.atomic })),
    atomicStore: atomic(
      ({ b }, target, [x], order) => void b.storeDeref(target, x, { ...order, access: Access.atomic }),
    ),
    atomicCompareExchangeWeak: atomic((r, target, [expected, x], order, { type }) => {
      const old = r.b.derefAtomicSwap(target, expected, x, { ...order, atomicOp: "cmpxchg" });
      return r.composite(r.types.of(type), [old, r.b.ieq(old, expected)]);
    }),
  };
  for (const [name, [int, uint = int]] of Object.entries(ATOMICS)) {
    table[`atomic${name}`] = atomic(({ b }, target, [x], order, { type }) =>
      b.derefAtomic(target, name === "Sub" ? b.ineg(x) : x, { ...order, atomicOp: type.name === "i32" ? int : uint }),
    );
    if (int === uint) continue;
    table[`atomicStore${name}`] = atomic(
      ({ b }, target, [x], order) => void b.derefAtomic(target, b.pack64_2x32(x), { ...order, atomicOp: uint }),
    );
  }
  return table;
}
