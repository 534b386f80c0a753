import type { BitSize } from "../alu/index.js";
import { BOOL, type Declared, type DivergenceRule, declare, FREE, NONE, pure, reads, writes } from "./declare.js";
import type { RayIntrinsics } from "./rays.js";

/** `systemValue` is filled in from the intrinsic's name unless it is given. */
function system(divergence: DivergenceRule, components = 1, bitSize: BitSize = 32, name = ""): Declared<0, never> {
  return declare([], { components, bitSize }, { ...pure(divergence), systemValue: name });
}

function floats(components: number): Declared<0, never> {
  return { ...system("always"), result: { components, bitSize: 32, type: "float" } };
}

const uniform = /* @__PURE__ */ system("never");
const varying = /* @__PURE__ */ system("always");
const uniform3 = /* @__PURE__ */ system("never", 3);
const varying3 = /* @__PURE__ */ system("always", 3);
const mask = /* @__PURE__ */ system("always", 4);

/** Parameters, constants, and intrinsics that steer execution. */
export const systemIntrinsics = {
  /** A parameter of the function. */
  load_param: declare([], FREE, pure("always"), ["paramIdx"]),
  /** A specialisation constant or expression. */
  load_spec_constant: declare([], FREE, pure("never"), ["specConstant"]),
  /** Waits for the lanes of the execution scope, and orders memory. */
  barrier: declare([], NONE, {}, ["executionScope", "memoryScope", "memorySemantics", "memoryModes"]),
  /** Ends the lane. */
  terminate: declare([], NONE, { memory: "none", discard: "terminate" }),
  /** Ends the lane if a condition holds. */
  terminate_if: declare([BOOL], NONE, { memory: "none", discard: "terminate" }),
  /** Turns the lane into a helper. */
  demote: declare([], NONE, { memory: "none", discard: "demote" }),
  /** Turns the lane into a helper if a condition holds. */
  demote_if: declare([BOOL], NONE, { memory: "none", discard: "demote" }),
  /** Whether the lane is a helper now. */
  is_helper_invocation: declare([], BOOL, reads("none", "always")),
  /** Enters the section that overlapping fragments run one at a time. */
  begin_invocation_interlock: declare([], NONE, {}),
  /** Leaves that section. */
  end_invocation_interlock: declare([], NONE, {}),
  /** A clock, low word first. */
  shader_clock: declare([], { components: 2, bitSize: 32 }, reads("none", "always"), ["memoryScope"]),
  /** Prints its sources, for debugging. */
  debug_printf: declare([], NONE, { ...writes("none"), variadic: true }, ["text"]),
};

/** The loads that `system` variables are lowered to. */
export const systemValueIntrinsics = () => ({
  /** The vertex index, the first vertex included. */
  load_vertex_id: varying,
  /** The vertex index, from zero. */
  load_vertex_id_zero_base: varying,
  /** Vulkan's base vertex. */
  load_first_vertex: uniform,
  /** The base vertex of an indexed draw, else zero. */
  load_base_vertex: uniform,
  /** The instance, from zero. */
  load_instance_id: varying,
  /** The first instance. */
  load_base_instance: uniform,
  /** The draw, within a multi-draw. */
  load_draw_id: uniform,
  /** The view being rendered. */
  load_view_index: varying,
  /** The device within its group. */
  load_device_index: uniform,
  /** The invocation of a geometry or tessellation control shader. */
  load_invocation_id: varying,
  /** The primitive or patch. */
  load_primitive_id: varying,
  /** The vertices in an input patch. */
  load_patch_vertices_in: system("never", 1, 32, "VERTICES_IN"),
  /** The position within the patch. */
  load_tess_coord: floats(3),
  /** The outer tessellation levels. */
  load_tess_level_outer: floats(4),
  /** The inner tessellation levels. */
  load_tess_level_inner: floats(2),
  /** The fragment's position. */
  load_frag_coord: floats(4),
  /** The position within a point. */
  load_point_coord: floats(2),
  /** Whether the primitive faces the front. */
  load_front_face: system("always", 1, 1),
  /** 1.0 if the primitive faces the front, else -1.0. */
  load_front_face_fsign: floats(1),
  /** The layer being rendered. */
  load_layer_id: varying,
  /** The sample being shaded. */
  load_sample_id: varying,
  /** That sample's position within the pixel. */
  load_sample_pos: floats(2),
  /** The samples that the fragment covers. */
  load_sample_mask_in: varying,
  /** Whether the lane is a helper. It stays on its side of a `demote`. */
  load_helper_invocation: declare([], BOOL, { ...reads("none", "always"), systemValue: "" }),
  /** Whether the primitive covers the whole pixel. */
  load_fully_covered: system("always", 1, 1),
  /** The shading rate. */
  load_frag_shading_rate: varying,
  /** The fragment's size under a density map. */
  load_frag_size: system("always", 2),
  /** The invocations for each fragment under a density map. */
  load_frag_invocation_count: varying,
  /** The lane's position in its workgroup. */
  load_local_invocation_id: varying3,
  /** That position as one number. */
  load_local_invocation_index: varying,
  /** The lane's position in the dispatch. */
  load_global_invocation_id: varying3,
  /** OpenCL's global offset; zero in Vulkan. */
  load_base_global_invocation_id: uniform3,
  /** The workgroup's position in the dispatch. */
  load_workgroup_id: uniform3,
  /** The size of the dispatch, in workgroups. */
  load_num_workgroups: uniform3,
  /** The size of a workgroup. */
  load_workgroup_size: uniform3,
  /** The lanes in a subgroup. */
  load_subgroup_size: uniform,
  /** The lane's number in its subgroup. */
  load_subgroup_invocation: varying,
  /** The subgroup's number in its workgroup. */
  load_subgroup_id: uniform,
  /** The subgroups in a workgroup. */
  load_num_subgroups: uniform,
  /** A mask of this lane. */
  load_subgroup_eq_mask: mask,
  /** A mask of this lane and those above. */
  load_subgroup_ge_mask: mask,
  /** A mask of the lanes above. */
  load_subgroup_gt_mask: mask,
  /** A mask of this lane and those below. */
  load_subgroup_le_mask: mask,
  /** A mask of the lanes below. */
  load_subgroup_lt_mask: mask,
});

type SlotOf<Op> = Op extends `load_${infer Name}` ? `SYSTEM_VALUE_${Uppercase<Name>}` : never;

/** The slots that these intrinsics read. */
export type SystemValueSlot =
  | SlotOf<Exclude<keyof ReturnType<typeof systemValueIntrinsics>, "load_patch_vertices_in">>
  | SlotOf<keyof RayIntrinsics>
  | "SYSTEM_VALUE_VERTICES_IN";
