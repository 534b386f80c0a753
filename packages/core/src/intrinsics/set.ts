import { registerSlot } from "../ir/slot-names.js";
import type { IntrinsicDeclaration, IntrinsicInfo } from "./declare.js";
import { declaredIntrinsic, declareIntrinsic, type IntrinsicOp } from "./table.js";

/** Gives the intrinsics of an optional set, for `Builder.intrinsic`. A bundle holds the set only if it calls this. */
export interface IntrinsicSet<Table> {
  <Op extends keyof Table & IntrinsicOp>(op: Op): IntrinsicInfo<Op>;
  /** @internal */
  declare(): void;
}

/** A set whose table joins the others when one of its intrinsics is first asked for, so that importing it does nothing. */
export function intrinsicSet<Table extends Record<string, IntrinsicDeclaration>>(
  table: () => Table,
): IntrinsicSet<Table> {
  let isDeclared = false;
  const declare = (): void => {
    if (isDeclared) return;
    isDeclared = true;
    for (const [name, declaration] of Object.entries(table())) {
      const { systemValue } = declareIntrinsic(name, declaration);
      if (systemValue) registerSlot(systemValue);
    }
  };
  const find = (op: IntrinsicOp): IntrinsicInfo => {
    declare();
    return declaredIntrinsic(op);
  };
  return Object.assign(find, { declare }) as IntrinsicSet<Table>;
}
