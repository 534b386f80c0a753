import {
  DEREF,
  declare,
  FREE,
  LIKE_FIRST,
  NONE,
  OFFSET,
  pure,
  reads,
  readsConstant,
  SCALAR,
  STORED,
  writes,
} from "./declare.js";

const LOAD = ["base", "range", "component", "destType", "io"] as const;
const STORE = ["base", "range", "writeMask", "component", "srcType", "io"] as const;
const POINT = { components: 2, type: "float" } as const;
const GRID = { components: 3, type: "int" } as const;
const INPUT = readsConstant("shader_in", "always");
const OUTPUT = /* @__PURE__ */ reads("shader_out", "always");
const MODE = ["interpMode"] as const;

/** Interpolation. */
export const ioIntrinsics = {
  /** Interpolates an input at the centroid. */
  interp_deref_at_centroid: declare([DEREF], LIKE_FIRST, INPUT),
  /** Interpolates an input at a sample. */
  interp_deref_at_sample: declare([DEREF, SCALAR], LIKE_FIRST, INPUT),
  /** Interpolates an input at an offset from the pixel's centre. */
  interp_deref_at_offset: declare([DEREF, POINT], LIKE_FIRST, INPUT),
};

/** Lowered inputs and outputs, whose last source is an offset in slots, and those of the stages that make primitives. */
export const stageIntrinsics = () => ({
  /** An input as one vertex of the primitive gave it. */
  interp_deref_at_vertex: declare([DEREF, OFFSET], LIKE_FIRST, INPUT),
  /** Barycentric coordinates at the pixel's centre. */
  load_barycentric_pixel: declare([], POINT, pure("always"), MODE),
  /** Barycentric coordinates at the centroid. */
  load_barycentric_centroid: declare([], POINT, pure("always"), MODE),
  /** Barycentric coordinates at the sample being shaded. */
  load_barycentric_sample: declare([], POINT, pure("always"), MODE),
  /** Barycentric coordinates at a given sample. */
  load_barycentric_at_sample: declare([SCALAR], POINT, pure("always"), MODE),
  /** Barycentric coordinates at an offset from the pixel's centre. */
  load_barycentric_at_offset: declare([POINT], POINT, pure("always"), MODE),
  /** Loads an input that is not interpolated. */
  load_input: declare([OFFSET], FREE, INPUT, LOAD),
  /** Loads a fragment input at barycentric coordinates. */
  load_interpolated_input: declare([POINT, OFFSET], FREE, INPUT, ["base", "component", "destType", "io"]),
  /** Loads a fragment input as one vertex gave it. */
  load_input_vertex: declare([OFFSET, OFFSET], FREE, INPUT, ["base", "component", "destType", "io"]),
  /** Loads an input of one vertex. */
  load_per_vertex_input: declare([OFFSET, OFFSET], FREE, INPUT, LOAD),
  /** Loads a per-primitive fragment input. */
  load_per_primitive_input: declare([OFFSET], FREE, INPUT, ["base", "component", "destType", "io"]),
  /** Reads an output back. */
  load_output: declare([OFFSET], FREE, OUTPUT, LOAD),
  /** Reads an output of one vertex back. */
  load_per_vertex_output: declare([OFFSET, OFFSET], FREE, OUTPUT, LOAD),
  /** Reads an output of one primitive back. */
  load_per_primitive_output: declare([OFFSET, OFFSET], FREE, OUTPUT, LOAD),
  /** Stores an output. */
  store_output: declare([STORED, OFFSET], NONE, writes("shader_out"), [...STORE, "xfb", "xfb2"]),
  /** Stores an output of one vertex. */
  store_per_vertex_output: declare([STORED, OFFSET, OFFSET], NONE, writes("shader_out"), STORE),
  /** Stores an output of one primitive. */
  store_per_primitive_output: declare([STORED, OFFSET, OFFSET], NONE, writes("shader_out"), STORE),
  /** Emits the outputs as a vertex, and leaves them undefined. */
  emit_vertex: declare([], NONE, writes("shader_out"), ["streamId"]),
  /** Ends a geometry shader's strip. */
  end_primitive: declare([], NONE, writes("none"), ["streamId"]),
  /** Says how many vertices and primitives a mesh shader makes; the third source is per-primitive and may be undefined. */
  set_vertex_and_primitive_count: declare([SCALAR, SCALAR, SCALAR], NONE, writes("shader_out"), ["streamId"]),
  /** Launches a grid of mesh workgroups, with the `task_payload` variable if there is one. A `halt` follows it. */
  launch_mesh_workgroups: declare([GRID], NONE, {}, ["base", "range"]),
  /** `launch_mesh_workgroups`, naming the payload. */
  launch_mesh_workgroups_with_payload_deref: declare([GRID, DEREF], NONE, {}),
});
