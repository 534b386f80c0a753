/** What `enable` can name. */
export const ENABLE_EXTENSIONS: readonly string[] = [
  "f16",
  "clip_distances",
  "dual_source_blending",
  "subgroups",
  "subgroup_size_control",
  "primitive_index",
  "atomic_vec2u_min_max",
];

/** What `requires` can name. A module may use these without saying so. */
export const LANGUAGE_EXTENSIONS: readonly string[] = [
  "readonly_and_readwrite_storage_textures",
  "packed_4x8_integer_dot_product",
  "unrestricted_pointer_parameters",
  "pointer_composite_access",
  "uniform_buffer_standard_layout",
  "subgroup_id",
  "subgroup_uniformity",
  "texture_and_sampler_let",
  "texture_formats_tier1",
  "linear_indexing",
  "immediate_address_space",
  "fragment_depth",
  "buffer_view",
  "swizzle_assignment",
];

/** The extensions that features allow. A feature is named as in WGSL, or as WebGPU names it on a device. */
export function extensionsOf(features: Iterable<string>): Set<string> {
  const extensions = new Set<string>();
  for (const feature of features) extensions.add(feature === "shader-f16" ? "f16" : feature.replaceAll("-", "_"));
  return extensions;
}
