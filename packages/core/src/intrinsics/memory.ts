import {
  ADDRESS,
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
  VALUE,
  WORD,
  writes,
} from "./declare.js";

export const ORDER = ["memoryScope", "memorySemantics", "memoryModes"] as const;
export const SWAP_ORDER = [...ORDER, "unequalSemantics"] as const;
export const ALIGN = ["alignMul", "alignOffset"] as const;
const ATOMIC = ["access", "atomicOp"] as const;
export const IMAGE = ["imageDim", "imageArray", "format", "access"] as const;
export const COORD = { components: 4, numeric: true, type: "int" } as const;
const DESCRIPTOR = { components: 2 };
const TEXEL = [DEREF, COORD, SCALAR] as const;

/** Variables, buffers and images. An atomic gives the old value; a swap takes the value to compare, then the new one. */
export const memoryIntrinsics = {
  /** Loads a scalar, a vector, a matrix or a pointer. */
  load_deref: declare([DEREF], LIKE_FIRST, reads("deref", "deref"), ["access"], ["alignMul", ...ORDER]),
  /** Stores the components in the write mask. */
  store_deref: declare([DEREF, STORED], NONE, writes("deref"), ["writeMask", "access"], ["alignMul", ...ORDER]),
  /** Copies what the second deref points to into the first. The types may differ only in layout and names. */
  copy_deref: declare([DEREF, DEREF], NONE, writes("deref"), ["dstAccess", "srcAccess"], ["alignMul", "memoryScope"]),
  /** An atomic operation on a variable. */
  deref_atomic: declare([DEREF, STORED], { like: 1 }, writes("deref"), ATOMIC, ORDER),
  /** An atomic compare-and-swap on a variable. */
  deref_atomic_swap: declare([DEREF, SCALAR, STORED], { like: 1 }, writes("deref"), ATOMIC, SWAP_ORDER),
  /** The length of a run-time array. */
  deref_buffer_array_length: declare([DEREF], WORD, pure(), ["access"]),

  /** Loads a texel: image, coordinate padded to four components, sample, level. */
  image_deref_load: declare([...TEXEL, SCALAR], FREE, reads("image"), [...IMAGE, "destType"], ORDER),
  /** `image_deref_load`, with a residency code as the last component. */
  image_deref_sparse_load: declare([...TEXEL, SCALAR], FREE, reads("image"), [...IMAGE, "destType"], ORDER),
  /** Stores a texel: image, coordinate, sample, value, level. */
  image_deref_store: declare([...TEXEL, STORED, SCALAR], NONE, writes("image"), [...IMAGE, "srcType"], ORDER),
  /** An atomic operation on a texel: image, coordinate, sample, value. */
  image_deref_atomic: declare([...TEXEL, STORED], { like: 3 }, writes("image"), [...IMAGE, "atomicOp"], ORDER),
  /** An atomic compare-and-swap on a texel. */
  image_deref_atomic_swap: declare(
    [...TEXEL, SCALAR, STORED],
    { like: 3 },
    writes("image"),
    [...IMAGE, "atomicOp"],
    SWAP_ORDER,
  ),
  /** The size of a level of an image. */
  image_deref_size: declare([DEREF, SCALAR], FREE, pure(), IMAGE),
  /** The samples in a texel of an image. */
  image_deref_samples: declare([DEREF], WORD, pure(), IMAGE),
  /** The mip levels of an image. */
  image_deref_levels: declare([DEREF], WORD, pure(), IMAGE),
  /** Whether a residency code says that every texel was resident. */
  is_sparse_texels_resident: declare([SCALAR], { components: 1, bitSize: 1 }, pure()),
};

/** Memory as a back end reaches it. */
export const loweredMemoryIntrinsics = () => ({
  /** The index of a descriptor within a binding. */
  vulkan_resource_index: declare([OFFSET], DESCRIPTOR, pure(), ["descSet", "binding", "descType"]),
  /** A descriptor index moved on by the second source. */
  vulkan_resource_reindex: declare([ADDRESS, OFFSET], LIKE_FIRST, pure(), ["descType"]),
  /** The buffer that a descriptor index names. */
  load_vulkan_descriptor: declare([ADDRESS], DESCRIPTOR, pure(), ["descType"]),
  /** Loads from a uniform buffer, at a byte offset. */
  load_ubo: declare([ADDRESS, OFFSET], FREE, readsConstant("ubo"), ["access", ...ALIGN, "rangeBase", "range"]),
  /** Loads push constants, at a byte offset. */
  load_push_constant: declare([OFFSET], FREE, readsConstant("push_const"), ["base", "range", ...ALIGN]),
  /** Loads from a storage buffer, at a byte offset. */
  load_ssbo: declare([ADDRESS, OFFSET], FREE, reads("ssbo"), ["access", ...ALIGN], ORDER),
  /** Stores a value to a storage buffer, at a byte offset. */
  store_ssbo: declare([STORED, ADDRESS, OFFSET], NONE, writes("ssbo"), ["writeMask", "access", ...ALIGN], ORDER),
  /** An atomic operation on a storage buffer, at a byte offset. */
  ssbo_atomic: declare([ADDRESS, OFFSET, STORED], { like: 2 }, writes("ssbo"), ATOMIC, ORDER),
  /** An atomic compare-and-swap on a storage buffer, at a byte offset. */
  ssbo_atomic_swap: declare([ADDRESS, OFFSET, SCALAR, STORED], { like: 2 }, writes("ssbo"), ATOMIC, SWAP_ORDER),
  /** The size of a storage buffer in bytes. */
  get_ssbo_size: declare([ADDRESS], WORD, pure(), ["access"]),
  /** Loads from workgroup memory, at a byte offset. */
  load_shared: declare([OFFSET], FREE, reads("shared"), ["base", ...ALIGN], ["access", ...ORDER]),
  /** Stores a value to workgroup memory, at a byte offset. */
  store_shared: declare(
    [STORED, OFFSET],
    NONE,
    writes("shared"),
    ["base", "writeMask", ...ALIGN],
    ["access", ...ORDER],
  ),
  /** An atomic operation on workgroup memory, at a byte offset. */
  shared_atomic: declare([OFFSET, STORED], { like: 1 }, writes("shared"), ["base", "atomicOp"], ["access", ...ORDER]),
  /** An atomic compare-and-swap on workgroup memory, at a byte offset. */
  shared_atomic_swap: declare(
    [OFFSET, SCALAR, STORED],
    { like: 1 },
    writes("shared"),
    ["base", "atomicOp"],
    ["access", ...SWAP_ORDER],
  ),
  /** Loads from the lane's own scratch memory, at a byte offset. */
  load_scratch: declare([OFFSET], FREE, reads("scratch", "always"), ALIGN),
  /** Stores a value to the lane's own scratch memory, at a byte offset. */
  store_scratch: declare([STORED, OFFSET], NONE, writes("scratch"), [...ALIGN, "writeMask"]),
  /** Loads from a device address. */
  load_global: declare([OFFSET], FREE, reads("global"), ["access", ...ALIGN], ORDER),
  /** Stores a value to a device address. */
  store_global: declare([STORED, OFFSET], NONE, writes("global"), ["writeMask", "access", ...ALIGN], ORDER),
  /** An atomic operation at a device address. */
  global_atomic: declare([OFFSET, STORED], { like: 1 }, writes("global"), ["atomicOp"], ["access", ...ORDER]),
  /** An atomic compare-and-swap at a device address. */
  global_atomic_swap: declare(
    [OFFSET, SCALAR, STORED],
    { like: 1 },
    writes("global"),
    ["atomicOp"],
    ["access", ...SWAP_ORDER],
  ),
  /** Joins two residency codes. */
  sparse_residency_code_and: declare([VALUE, VALUE], LIKE_FIRST, pure()),
});
