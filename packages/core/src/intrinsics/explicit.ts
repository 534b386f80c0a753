import {
  ADDRESS,
  declare,
  FREE,
  NONE,
  OFFSET,
  pure,
  reads,
  readsConstant,
  SCALAR,
  STORED,
  WORD,
  writes,
} from "./declare.js";
import { ALIGN, COORD, IMAGE, ORDER, SWAP_ORDER } from "./memory.js";
import { type IntrinsicSet, intrinsicSet } from "./set.js";

const table = () => ({
  /** Loads from the shader's `constantData`, at a byte offset. */
  load_constant: declare([OFFSET], FREE, readsConstant("constant"), ["base", "range", "access", ...ALIGN]),
  /** Loads from the task payload, at a byte offset. */
  load_task_payload: declare([OFFSET], FREE, reads("task_payload"), ["base", ...ALIGN], ["access", ...ORDER]),
  /** Stores a value to the task payload, at a byte offset. */
  store_task_payload: declare(
    [STORED, OFFSET],
    NONE,
    writes("task_payload"),
    ["base", "writeMask", ...ALIGN],
    ["access", ...ORDER],
  ),
  /** An atomic operation on the task payload, at a byte offset. */
  task_payload_atomic: declare(
    [OFFSET, STORED],
    { like: 1 },
    writes("task_payload"),
    ["base", "atomicOp"],
    ["access", ...ORDER],
  ),
  /** An atomic compare-and-swap on the task payload, at a byte offset. */
  task_payload_atomic_swap: declare(
    [OFFSET, SCALAR, STORED],
    { like: 1 },
    writes("task_payload"),
    ["base", "atomicOp"],
    ["access", ...SWAP_ORDER],
  ),
  /** The weights of the primitive's three vertices at the pixel's centre. */
  load_barycentric_coord_pixel: declare([], { components: 3, bitSize: 32, type: "float" }, pure("always"), [
    "interpMode",
  ]),

  /** `image_deref_load` of the image with an index. */
  image_load: declare(
    [OFFSET, COORD, SCALAR, SCALAR],
    FREE,
    reads("image"),
    [...IMAGE, "rangeBase", "destType"],
    ORDER,
  ),
  /** `image_deref_sparse_load` of the image with an index. */
  image_sparse_load: declare(
    [OFFSET, COORD, SCALAR, SCALAR],
    FREE,
    reads("image"),
    [...IMAGE, "rangeBase", "destType"],
    ORDER,
  ),
  /** `image_deref_store` to the image with an index. */
  image_store: declare(
    [OFFSET, COORD, SCALAR, STORED, SCALAR],
    NONE,
    writes("image"),
    [...IMAGE, "rangeBase", "srcType"],
    ORDER,
  ),
  /** `image_deref_atomic` on the image with an index. */
  image_atomic: declare(
    [OFFSET, COORD, SCALAR, STORED],
    { like: 3 },
    writes("image"),
    [...IMAGE, "rangeBase", "atomicOp"],
    ORDER,
  ),
  /** `image_deref_atomic_swap` on the image with an index. */
  image_atomic_swap: declare(
    [OFFSET, COORD, SCALAR, SCALAR, STORED],
    { like: 3 },
    writes("image"),
    [...IMAGE, "rangeBase", "atomicOp"],
    SWAP_ORDER,
  ),
  /** `image_deref_size` of the image with an index. */
  image_size: declare([OFFSET, SCALAR], FREE, pure(), [...IMAGE, "rangeBase"]),
  /** `image_deref_samples` of the image with an index. */
  image_samples: declare([OFFSET], WORD, pure(), [...IMAGE, "rangeBase"]),
  /** `image_deref_levels` of the image with an index. */
  image_levels: declare([OFFSET], WORD, pure(), [...IMAGE, "rangeBase"]),

  /** `image_deref_load` of the image with a handle. */
  bindless_image_load: declare([ADDRESS, COORD, SCALAR, SCALAR], FREE, reads("image"), [...IMAGE, "destType"], ORDER),
  /** `image_deref_sparse_load` of the image with a handle. */
  bindless_image_sparse_load: declare(
    [ADDRESS, COORD, SCALAR, SCALAR],
    FREE,
    reads("image"),
    [...IMAGE, "destType"],
    ORDER,
  ),
  /** `image_deref_store` to the image with a handle. */
  bindless_image_store: declare(
    [ADDRESS, COORD, SCALAR, STORED, SCALAR],
    NONE,
    writes("image"),
    [...IMAGE, "srcType"],
    ORDER,
  ),
  /** `image_deref_atomic` on the image with a handle. */
  bindless_image_atomic: declare(
    [ADDRESS, COORD, SCALAR, STORED],
    { like: 3 },
    writes("image"),
    [...IMAGE, "atomicOp"],
    ORDER,
  ),
  /** `image_deref_atomic_swap` on the image with a handle. */
  bindless_image_atomic_swap: declare(
    [ADDRESS, COORD, SCALAR, SCALAR, STORED],
    { like: 3 },
    writes("image"),
    [...IMAGE, "atomicOp"],
    SWAP_ORDER,
  ),
  /** `image_deref_size` of the image with a handle. */
  bindless_image_size: declare([ADDRESS, SCALAR], FREE, pure(), IMAGE),
  /** `image_deref_samples` of the image with a handle. */
  bindless_image_samples: declare([ADDRESS], WORD, pure(), IMAGE),
  /** `image_deref_levels` of the image with a handle. */
  bindless_image_levels: declare([ADDRESS], WORD, pure(), IMAGE),
});

export type ExplicitIntrinsics = ReturnType<typeof table>;

/** The intrinsics that reach constant data, the task payload and images without derefs, for `Builder.intrinsic`. */
export const explicitAccess: IntrinsicSet<ExplicitIntrinsics> = /* @__PURE__ */ intrinsicSet(table);
