// The decorations of variables and of struct members.

import { genericIndex, type Qualifiers, type Stage, type StructMember, withoutArrays } from "@nir/core";
import { BuiltIn, Capability, Decoration } from "../../grammar/enums.js";
import { builtInNeeds } from "../../grammar/needs.js";
import { slotBuiltIn } from "../../mapping/built-ins.js";
import { ACCESS_DECORATIONS } from "../../mapping/memory.js";
import { isRayStage } from "../../mapping/rays.js";
import { unsupported } from "../code.js";
import type { Features } from "./features.js";
import type { Module } from "./module.js";

function requireLayered(features: Features, stage: Stage, general: Capability, own: Capability): void {
  const extended = Capability.ShaderViewportIndexLayerEXT;
  if (stage === "mesh") return;
  if (stage === "geometry") features.require(general);
  else if (stage === "fragment") features.requireOneOf(general, own, extended, Capability.MeshShadingEXT);
  else if (features.version < 5) features.require(extended);
  else features.requireOneOf(own, extended);
}

/** Before SPIR-V 1.3, and in a source that still uses it, an extension stands in for the `core` capability. */
function requireSubgroup(features: Features, core: Capability): void {
  features.requireOneOf(features.version < 3 ? Capability.SubgroupBallotKHR : core, Capability.SubgroupBallotKHR);
}

/** Requires what a built-in needs in a stage. A block may list three of them that the shader never touches. */
export function requireBuiltIn(features: Features, builtIn: BuiltIn, stage: Stage, isUsed: boolean): void {
  let optional: Capability | undefined;
  if (builtIn === BuiltIn.ClipDistance) optional = Capability.ClipDistance;
  else if (builtIn === BuiltIn.CullDistance) optional = Capability.CullDistance;
  else if (builtIn === BuiltIn.PointSize) {
    if (stage === "geometry") optional = Capability.GeometryPointSize;
    else if (stage === "tess_ctrl" || stage === "tess_eval") optional = Capability.TessellationPointSize;
  } else if (builtIn === BuiltIn.PrimitiveId || builtIn === BuiltIn.InstanceId) {
    if (isRayStage(stage)) return;
    if (builtIn === BuiltIn.InstanceId) throw unsupported("only a ray-tracing stage has the built-in InstanceId");
    features.requireOneOf(Capability.Geometry, Capability.Tessellation, Capability.MeshShadingEXT);
  } else if (builtIn === BuiltIn.InvocationId) features.requireOneOf(Capability.Geometry, Capability.Tessellation);
  else if (builtIn === BuiltIn.Layer) requireLayered(features, stage, Capability.Geometry, Capability.ShaderLayer);
  else if (builtIn === BuiltIn.ViewportIndex) {
    requireLayered(features, stage, Capability.MultiViewport, Capability.ShaderViewportIndex);
  } else if (builtIn >= BuiltIn.SubgroupEqMask && builtIn <= BuiltIn.SubgroupLtMask) {
    requireSubgroup(features, Capability.GroupNonUniformBallot);
  } else if (builtIn === BuiltIn.SubgroupSize || builtIn === BuiltIn.SubgroupLocalInvocationId) {
    requireSubgroup(features, Capability.GroupNonUniform);
  } else features.use(builtInNeeds(builtIn));
  if (optional !== undefined && (isUsed || features.hasSource)) features.requireAsSource(optional);
}

/** Decorates a variable or a member with its slot, which stands for `builtIn` if there is one. */
export function decorateSlot(
  module: Module,
  id: number,
  member: number,
  slot: string,
  builtIn: BuiltIn | undefined,
): void {
  const location = builtIn === undefined ? genericIndex(slot) : undefined;
  if (builtIn !== undefined && slot.includes("_BUILTIN")) module.features.keepDeclared();
  if (builtIn !== undefined) module.decorate(id, member, Decoration.BuiltIn, builtIn);
  else if (location !== undefined) module.decorate(id, member, Decoration.Location, location);
  else throw unsupported(`no built-in or location stands for ${JSON.stringify(slot)}`);
}

const INTERPOLATIONS: Readonly<Record<string, Decoration | undefined>> = {
  flat: Decoration.Flat,
  noperspective: Decoration.NoPerspective,
  explicit: Decoration.PerVertexKHR,
};

/** Decorates a variable or a member with all its qualifiers but the slot. */
export function decorateQualifiers(module: Module, id: number, member: number, given: Partial<Qualifiers>): void {
  const interpolation = given.interpolation && given.interpolation !== "none" && INTERPOLATIONS[given.interpolation];
  if (given.component) module.decorate(id, member, Decoration.Component, given.component);
  if (given.index !== undefined) module.decorate(id, member, Decoration.Index, given.index);
  if (interpolation) module.decorate(id, member, interpolation);
  if (given.centroid) module.decorate(id, member, Decoration.Centroid);
  if (given.sample) module.decorate(id, member, Decoration.Sample);
  if (given.patch) module.decorate(id, member, Decoration.Patch);
  if (given.invariant) module.decorate(id, member, Decoration.Invariant);
  if (given.perPrimitive) module.decorate(id, member, Decoration.PerPrimitiveEXT);
  if (given.perView) throw unsupported("an output cannot be per view");
  if (given.precision === "mediump" || given.precision === "lowp")
    module.decorate(id, member, Decoration.RelaxedPrecision);
  if (given.xfbBuffer !== undefined) module.decorate(id, member, Decoration.XfbBuffer, given.xfbBuffer);
  if (given.xfbStride !== undefined) module.decorate(id, member, Decoration.XfbStride, given.xfbStride);
  if (given.xfbOffset !== undefined) module.decorate(id, member, Decoration.Offset, given.xfbOffset);
  if (given.stream !== undefined) module.decorate(id, member, Decoration.Stream, given.stream);
  for (let decoration = Decoration.Restrict; given.access && decoration <= Decoration.NonReadable; decoration++) {
    if (given.access & (ACCESS_DECORATIONS[decoration] ?? 0)) module.decorate(id, member, decoration);
  }
  if (given.annotations?.length) module.annotate(id, member, given.annotations);
}

export function decorateMember(module: Module, id: number, index: number, member: StructMember): void {
  const { offset, qualifiers } = member;
  const inner = withoutArrays(member.type);
  module.name(id, index, member.name);
  if (offset !== undefined && qualifiers?.xfbOffset === undefined)
    module.decorate(id, index, Decoration.Offset, offset);
  if (inner.kind === "matrix" && (inner.stride || inner.rowMajor)) {
    module.decorate(id, index, inner.rowMajor ? Decoration.RowMajor : Decoration.ColMajor);
    if (inner.stride) module.decorate(id, index, Decoration.MatrixStride, inner.stride);
  }
  if (!qualifiers) return;
  const { location } = qualifiers;
  if (location !== undefined) decorateSlot(module, id, index, location, slotBuiltIn(location, member.type));
  decorateQualifiers(module, id, index, qualifiers);
}
