import {
  type Builder,
  type Def,
  type DerefInstr,
  derefPath,
  type IntrinsicInstr,
  removeWithSources,
  replaceInstr,
  rewriteIntrinsics,
  type Shader,
} from "@nir/core";
import { keepAllBits } from "../alu/expansion.js";
import { isAccess, lowerAccess, type Memory } from "../memory/access.js";
import { extentOf, follow, type Place, Sum } from "../memory/offsets.js";
import { descriptorIndex } from "../textures/descriptor-index.js";
import { expandCopies } from "../variables/copies.js";
import { assignBufferLayouts, isBufferMode } from "./buffer-layouts.js";

const WHOLE_RANGE = 0xffffffff;

function descriptorOf(b: Builder, root: DerefInstr, steps: readonly DerefInstr[]): Def {
  if (root.op !== "deref_var") return root.srcs[0].def;
  const { descriptorSet: descSet, binding } = root.variable;
  const descType = root.mode === "ubo" ? "UBO" : "SSBO";
  const index = b.vulkanResourceIndex(descriptorIndex(b, steps).build(), { descSet, binding, descType });
  return b.loadVulkanDescriptor(index, { descType });
}

/** The place that a deref points to and, but for push constants, the descriptor of its buffer. */
function resolve(b: Builder, deref: DerefInstr): [Place, Def | undefined] | undefined {
  const path = derefPath(deref);
  const [root] = path;
  const isPushed = root.mode === "push_const";
  const block = isPushed ? 0 : path.findIndex((step) => step.type.kind !== "array");
  if (root.op !== "deref_var" && (isPushed || block > 0 || root.srcs[0].def.op !== "load_vulkan_descriptor"))
    return undefined;
  if (block < 0 || path.some((step) => step.op === "deref_ptr_as_array")) return undefined;
  const place = follow(new Sum(b), path[block].type, path.slice(block + 1));
  return [place, isPushed ? undefined : descriptorOf(b, root, path.slice(1, block + 1))];
}

function bufferMemory(b: Builder, { mode }: DerefInstr, descriptor: Def | undefined): Memory {
  if (!descriptor) return { load: (offset, layout) => b.loadPushConstant(offset, { ...layout, range: WHOLE_RANGE }) };
  if (mode === "ubo")
    return {
      load: (offset, layout, { access }) => b.loadUbo(descriptor, offset, { ...layout, access, range: WHOLE_RANGE }),
    };
  return {
    load: (offset, layout, own) => b.loadSsbo(descriptor, offset, { ...own, ...layout }),
    store: (value, offset, layout, own) => b.storeSsbo(value, descriptor, offset, { ...own, ...layout }),
    atomic: (offset, value, own) => b.ssboAtomic(descriptor, offset, value, own),
    swap: (offset, expected, value, own) => b.ssboAtomicSwap(descriptor, offset, expected, value, own),
  };
}

function lowerLength(b: Builder, query: IntrinsicInstr, { offset, type }: Place, descriptor: Def): true {
  const start = offset.build();
  const bytes = b.usubSat(b.getSsboSize(descriptor, { access: query.indices.access }), start);
  replaceInstr(query, b.udiv(bytes, type.kind === "array" ? type.stride : 1));
  removeWithSources(query);
  return true;
}

function notePushConstantSize({ variables, info }: Shader): void {
  const size = Math.max(0, ...variables.filter((it) => it.mode === "push_const").map((it) => extentOf(it.type)));
  if (size && size < WHOLE_RANGE) info.pushConstantSize = size;
}

/** The part of `lowerExplicitIo` for uniform buffers, storage buffers and push constants. */
export function lowerBuffers(shader: Shader): boolean {
  const laidOut = assignBufferLayouts(shader);
  const expanded = expandCopies(shader, (deref) => isBufferMode(deref.mode));
  const lowered = rewriteIntrinsics(shader, (b, access) => {
    if (!isAccess(access) && access.op !== "deref_buffer_array_length") return false;
    const deref = access.srcs[0].def as DerefInstr;
    const canLower = deref.mode === "ssbo" || (isBufferMode(deref.mode) && access.op === "load_deref");
    keepAllBits(b);
    const [place, descriptor] = (canLower && resolve(b, deref)) || [];
    if (!place) return false;
    if (!isAccess(access)) return lowerLength(b, access, place, descriptor!);
    return lowerAccess(b, access, place, bufferMemory(b, deref, descriptor));
  });
  if (lowered) notePushConstantSize(shader);
  return laidOut || expanded || lowered;
}
