// Memory behind device addresses.
import {
  arrayType,
  Builder,
  before,
  type DerefInstr,
  derefPath,
  hasUses,
  instrsOfKind,
  removeInstr,
  replaceUses,
  rewriteIntrinsics,
  type Shader,
  type Src,
  uses,
  withLayout,
} from "@nir/core";
import { keepAllBits } from "../alu/expansion.js";
import { expandCopies } from "../variables/copies.js";
import { isAccess, lowerAccess } from "./access.js";
import { componentBytes, follow, type Place, Sum } from "./offsets.js";

function isAddressed(deref: DerefInstr): boolean {
  return deref.mode === "global" && derefPath(deref)[0].op === "deref_cast";
}

function resolve(b: Builder, deref: DerefInstr): Place {
  const [cast, ...steps] = derefPath(deref);
  const { def } = cast.srcs[0];
  const address = def.numComponents === 2 ? b.pack64_2x32(def) : def.bitSize === 64 ? def : b.u2u64(def);
  const { element, stride } = withLayout(
    arrayType(cast.type, 1, cast.op === "deref_cast" ? cast.layout.stride : 0),
    "global",
  );
  const sum = new Sum(b, 0, address, 64);
  sum.alignment = (cast.op === "deref_cast" && !cast.layout.alignOffset && cast.layout.alignMul) || 1;
  return follow(sum, element, steps, stride);
}

/** Whether a use takes a pointer as a number, to compute with it, store it or cast it again. */
function readsAddress(use: Src): boolean {
  const { user } = use;
  if (user.kind === "deref") return user.op === "deref_cast" || user.srcs[0] !== use;
  return user.kind === "intrinsic"
    ? !user.info.opaque && !user.info.srcs[user.srcs.indexOf(use)]?.deref
    : user.kind !== "call";
}

export function lowerGlobal(shader: Shader): boolean {
  let changed = expandCopies(shader, isAddressed);
  const derefs = instrsOfKind(shader, "deref").filter(isAddressed);
  for (const deref of derefs) {
    if (!uses(deref).some(readsAddress)) continue;
    const b = new Builder(before(deref));
    const address = resolve(b, deref).offset.build();
    const shaped =
      deref.numComponents === 2 ? b.unpack64_2x32(address) : deref.bitSize === 64 ? address : b.u2u32(address);
    replaceUses(deref, shaped, readsAddress);
    changed = true;
  }
  const accessed = rewriteIntrinsics(shader, (b, access) => {
    const deref = access.srcs[0]?.def as DerefInstr;
    if (!isAccess(access) || !isAddressed(deref)) return false;
    keepAllBits(b);
    const place = resolve(b, deref);
    const stated = access.indices.alignMul || componentBytes(deref.type);
    return lowerAccess(b, access, place, {
      alignMul: stated < place.offset.alignment ? undefined : stated,
      load: (address, layout, own) => b.loadGlobal(address, { ...own, ...layout }),
      store: (value, address, layout, own) => b.storeGlobal(value, address, { ...own, ...layout }),
      atomic: (address, value, own) => b.globalAtomic(address, value, own),
      swap: (address, expected, value, own) => b.globalAtomicSwap(address, expected, value, own),
    });
  });
  if (!changed && !accessed) return false;
  for (const deref of derefs.reverse()) if (!hasUses(deref)) removeInstr(deref);
  return true;
}
