// What a rewritten module needs beyond SPIR-V: instructions that make a deref from something that is not one.
import { Access, type Def, type DerefInstr, Flag } from "@nir/core";
import { Op } from "../../grammar/enums.js";
import type { Body } from "../body/body.js";
import type { Feature } from "../dialect.js";
import { globalVariable } from "../entry.js";
import { dataType } from "../module/types.js";

/** A resource that may become a token: a global variable, or an element of one. */
export interface Site {
  /** The first component of its token. */
  readonly number: number;
  readonly variable: number;
  /** `undefined` for an index that only the token has, in its next component. */
  readonly indices: readonly (number | undefined)[];
  nonUniform: boolean;
}

export type Bridge =
  /** The resource that a token stands for, which is one of `sites`. */
  | { readonly kind: "resource"; readonly sites: readonly Site[] }
  /** The same pointer, as one of another storage class. */
  | { readonly kind: "pointer" }
  /** The input that a value will turn out to have been loaded from. */
  | { readonly kind: "interpolant" };

/** The opcode of them all. Its operands are 0, which is no instruction set; the index of a bridge; and an id. */
export const BRIDGE = Op.ExtInstWithForwardRefsKHR;

export function bridgeOperands(bridges: Bridge[], bridge: Bridge, id: number): number[] {
  return [0, bridges.push(bridge) - 1, id];
}

function siteDeref(r: Body, { variable, indices, nonUniform }: Site, token: Def, flags: number): DerefInstr {
  const { b } = r;
  let deref: DerefInstr = r.root(globalVariable(r.entry, variable));
  indices.forEach((fixed, level) => {
    const index = fixed === undefined ? b.channel(token, level + 1) : r.int(fixed);
    if (fixed === undefined) b.flags |= nonUniform ? Flag.nonUniform : flags;
    deref = b.derefArray(deref, index);
  });
  b.flags = 0;
  return deref;
}

/** A search among the sites, whose branches fold away as far as the token becomes known. */
function choose(r: Body, sites: readonly Site[], token: Def): DerefInstr {
  const { b, m } = r;
  const flags = b.flags & Flag.nonUniform;
  const leaves: DerefInstr[] = [];
  const search = (from: number, to: number): Def => {
    if (to - from === 1) return leaves[leaves.push(siteDeref(r, sites[from], token, flags)) - 1];
    const middle = (from + to) >> 1;
    const isLower = b.alu("ult", [b.channel(token, 0), r.int(sites[middle].number)]);
    return b.if(
      isLower,
      () => search(from, middle),
      () => search(middle, to),
    );
  };
  if (!sites.length) m.fail("this texture, sampler or buffer is never given a value");
  m.spend(sites.length * 4);
  b.flags = 0;
  const chosen = search(0, sites.length);
  if (chosen.kind === "deref") return chosen;
  b.flags = leaves.reduce((all, leaf) => all | (leaf.flags & Flag.nonUniform), 0);
  const cast = b.derefCast(chosen, leaves[0].mode, leaves[0].type);
  const access = leaves.reduce((all, leaf) => all | r.declaredAccess(leaf), 0);
  r.paramAccess.set(cast, access & (Access.volatile | Access.coherent));
  return cast;
}

export function bridgeFeature(bridges: readonly Bridge[]): Feature {
  return {
    instruction(r: Body, op: Op, at: number): boolean {
      const { m, words } = r;
      const bridge = op === BRIDGE && !words[at + 3] ? bridges[words[at + 4]] : undefined;
      if (!bridge) return false;
      const id = m.operand(at + 5);
      m.defs[words[at + 2]] =
        bridge.kind === "resource"
          ? choose(r, bridge.sites, r.def(id))
          : bridge.kind === "pointer"
            ? r.pointer(id)
            : r.b.derefCast(r.def(id), "shader_in", dataType(m, m.typeOf(id)));
      return true;
    },
  };
}
