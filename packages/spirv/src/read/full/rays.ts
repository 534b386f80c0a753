// Ray tracing and ray queries.
import { type Def, rayTracing } from "@nir/core";
import { Op } from "../../grammar/enums.js";
import { endsRay, RAY_OPS, RAY_QUERY_VALUES } from "../../mapping/rays.js";
import type { Body } from "../body/body.js";

/** Reads an instruction of ray tracing or of a ray query, and tells whether it was one. */
export function readRay(r: Body, op: Op, at: number): boolean {
  if (op < Op.TraceRayKHR) return false;
  const { m, words, b } = r;
  const [, name] = RAY_OPS.find(([known]) => known === op) ?? [];
  if (name) {
    const info = rayTracing(name);
    const srcs = info.srcs.map(({ deref, components, bitSize }, i): Def => {
      const id = words[at + (info.result ? 3 : 1) + i];
      if (deref) return r.pointer(id);
      const def = r.def(id);
      return def.numComponents === components && def.bitSize === bitSize ? def : m.expected(id, "of another type");
    });
    const instr = b.intrinsic(info, srcs);
    r.clobber();
    if (info.result) r.define(at, instr);
    if (endsRay(op)) b.jump("halt");
    return true;
  }
  const [, rayQueryValue, base, isOfHit] = RAY_QUERY_VALUES.find(([known]) => known === op) ?? [];
  if (!base) return false;
  const { components: numComponents, bitSize } = m.type(words[at + 1]);
  if (!numComponents || bitSize !== (base === "bool" ? 1 : 32)) m.fail("the result type does not fit");
  const committed = isOfHit && m.integer(words[at + 4]) !== 0;
  const options = { rayQueryValue, committed, destType: `${base}${bitSize}`, numComponents, bitSize } as const;
  r.define(at, b.intrinsic(rayTracing("rq_load"), [r.pointer(words[at + 3])], options));
  return true;
}
