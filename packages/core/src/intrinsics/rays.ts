import { BOOL, DEREF, type Declared, declare, FREE, NONE, pure, reads, WORD, writes } from "./declare.js";
import { type IntrinsicSet, intrinsicSet } from "./set.js";

const SCENE = { components: 7, bitSize: 32 } as const;
const DISTANCE = { components: 1, bitSize: 32, type: "float" } as const;
const POINT = { components: 3, bitSize: 32, type: "float" } as const;

/** Other shaders run, which may touch any memory, and the lanes may be regrouped. */
const CALLS = { readsOtherLanes: true };

function integers(components = 1): Declared<0, never> {
  return declare([], { components, bitSize: 32 }, { ...pure("always"), systemValue: "" });
}

function floats(components = 1): Declared<0, never> {
  return { ...integers(), result: { components, bitSize: 32, type: "float" } };
}

const table = () => ({
  /**
   * Traces a ray: the token of an acceleration structure, flags, cull mask, record offset, record stride, miss index, origin,
   * least distance, direction, greatest distance, and the payload, which it reads and writes.
   */
  trace_ray: declare([SCENE, WORD, WORD, WORD, WORD, WORD, POINT, DISTANCE, POINT, DISTANCE, DEREF], NONE, CALLS),
  /** Runs the callable shader with an index, on data that it reads and writes. */
  execute_callable: declare([WORD, DEREF], NONE, CALLS),
  /** Reports a hit at a distance and of a kind, with the hit attributes as they are, and tells whether it was accepted. */
  report_ray_intersection: declare([DISTANCE, WORD], BOOL, CALLS),
  /** Rejects the candidate hit. A `halt` follows it. */
  ignore_ray_intersection: declare([], NONE, {}),
  /** Accepts the candidate hit and ends the search. A `halt` follows it. */
  terminate_ray: declare([], NONE, {}),
  /** Starts a ray query: the query, an acceleration structure, flags, cull mask, origin, least distance, direction, greatest distance. */
  rq_initialize: declare([DEREF, SCENE, WORD, WORD, POINT, DISTANCE, POINT, DISTANCE], NONE, writes("deref")),
  /** Goes on to a query's next candidate, and tells whether there is one. */
  rq_proceed: declare([DEREF], BOOL, writes("deref")),
  /** Ends a query's search. */
  rq_terminate: declare([DEREF], NONE, writes("deref")),
  /** Commits a hit at a distance within the candidate box. */
  rq_generate_intersection: declare([DEREF, DISTANCE], NONE, writes("deref")),
  /** Commits the candidate triangle. */
  rq_confirm_intersection: declare([DEREF], NONE, writes("deref")),
  /** Reads something of a query's ray, or of its candidate or committed hit. */
  rq_load: declare([DEREF], FREE, reads("deref", "always"), ["rayQueryValue", "committed", "destType"]),
  /** The invocation's position in the launch. */
  load_ray_launch_id: integers(3),
  /** The size of the launch. */
  load_ray_launch_size: integers(3),
  /** The ray's origin, in world space. */
  load_ray_world_origin: floats(3),
  /** The ray's direction, in world space. */
  load_ray_world_direction: floats(3),
  /** The ray's origin, in the instance's space. */
  load_ray_object_origin: floats(3),
  /** The ray's direction, in the instance's space. */
  load_ray_object_direction: floats(3),
  /** The ray's least distance. */
  load_ray_t_min: floats(),
  /** The ray's greatest distance, or that of the hit. It stays on its side of a `report_ray_intersection`. */
  load_ray_t_max: declare([], DISTANCE, { ...reads("none", "always"), systemValue: "" }),
  /** The instance's transform: four columns of three. */
  load_ray_object_to_world: floats(12),
  /** The inverse of that. */
  load_ray_world_to_object: floats(12),
  /** The kind of the hit. */
  load_ray_hit_kind: integers(),
  /** The flags that the ray was traced with. */
  load_ray_flags: integers(),
  /** The geometry that was hit, within its instance. */
  load_ray_geometry_index: integers(),
  /** The application's number for the instance. */
  load_ray_instance_custom_index: integers(),
  /** The mask that the ray was traced with. */
  load_cull_mask: integers(),
});

export type RayIntrinsics = ReturnType<typeof table>;

/** The intrinsics of ray tracing and ray queries, for `Builder.intrinsic`. */
export const rayTracing: IntrinsicSet<RayIntrinsics> = /* @__PURE__ */ intrinsicSet(table);
