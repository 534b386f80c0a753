import { wgslLimits } from "../limits.js";
import { quote } from "../report.js";
import type { Span } from "../syntax/tree.js";
import {
  type Access,
  type AddressSpace,
  HAS_ARRAY,
  HAS_ATOMIC,
  HAS_BOOL,
  HAS_LONG_ARRAY,
  HAS_WIDE_ATOMIC,
  OVERRIDE_SIZED,
  PLAIN,
  RUNTIME_SIZED,
  roundUp,
  type Type,
} from "../types/types.js";
import type { Checker } from "./checker.js";

export function defaultAccess(space: AddressSpace): Access {
  return space === "function" || space === "private" || space === "workgroup" ? "read_write" : "read";
}

/** What is wrong with a type in a uniform buffer that lacks the standard layout. */
function uniformLayoutFault(type: Type, seen: Set<Type>): string | undefined {
  if (seen.has(type)) return undefined;
  seen.add(type);
  if (type.kind === "array") {
    if (type.stride % 16 !== 0) return `the stride of ${quote(type.name)} is ${type.stride}, not a multiple of 16`;
    return uniformLayoutFault(type.element, seen);
  }
  let free = 0;
  for (const { name, offset, type: inner } of type.members) {
    const place = `${quote(name)} of ${quote(type.name)} is at offset ${offset}`;
    const aggregate = inner.kind === "array" || inner.kind === "struct";
    if (aggregate && offset % 16 !== 0) return `${place}, not a multiple of 16; give it @align(16)`;
    if (offset < free) return `${place}, but the struct before it is padded to ${free}; give it @align(16)`;
    if (inner.kind === "struct") free = offset + roundUp(16, inner.size);
    const fault = uniformLayoutFault(inner, seen);
    if (fault) return fault;
  }
  return undefined;
}

function storeFault(c: Checker, type: Type, space: AddressSpace, access: Access, viewed: boolean): string | undefined {
  const { kind, traits } = type;
  const isHandle = kind === "texture" || kind === "sampler";
  if (isHandle)
    return space === "handle" ? undefined : "a texture or sampler is a module-scope variable with no address space";
  if (!(traits & PLAIN) && kind !== "buffer") return "a pointer cannot be stored";
  const holdsBuffers = space === "storage" || space === "uniform" || space === "workgroup";
  if (kind === "buffer" && !holdsBuffers) return "a buffer is in storage, uniform or workgroup memory";
  if (traits & HAS_BOOL && defaultAccess(space) === "read") return "bool cannot be shared with the host; use u32";
  if (traits & HAS_ATOMIC && !(space === "storage" ? access !== "read" : space === "workgroup")) {
    return "an atomic must be in read_write storage or in workgroup memory";
  }
  if (traits & HAS_WIDE_ATOMIC && space !== "storage") return "an atomic vector must be in storage";
  if (traits & RUNTIME_SIZED && space !== "storage" && !(viewed && holdsBuffers))
    return "only storage can be runtime-sized";
  if (traits & OVERRIDE_SIZED && space !== "workgroup") return "only workgroup memory can be sized by an override";
  if (traits & HAS_ARRAY && space === "immediate") return "immediate data cannot hold arrays";
  if (traits & HAS_LONG_ARRAY && space !== "storage") {
    return `outside storage, an array may have at most ${wgslLimits.arrayElements} elements`;
  }
  const standard = space !== "uniform" || c.supports("uniform_buffer_standard_layout");
  return standard ? undefined : uniformLayoutFault(type, new Set());
}

/** Checks that memory can hold a type. A pointer from a buffer view is `viewed`, and can be runtime-sized anywhere. */
export function checkStoreType(
  c: Checker,
  at: Span,
  type: Type,
  space: AddressSpace,
  access: Access,
  viewed = false,
): void {
  const fault = storeFault(c, type, space, access, viewed);
  if (fault) c.reporter.fail(at, `${quote(type.name)} cannot be in the ${space} address space: ${fault}`);
}
