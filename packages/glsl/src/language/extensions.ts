import { type Dialect, EXPLICIT_TYPES, MEMORY_SCOPES, type Needs, SUBGROUP, VULKAN } from "./dialect.js";

const SIZED_TYPES = "_int8 _int16 _int32 _int64 _float16 _float32 _float64";

/** The extensions that can be enabled: where, a common prefix, and the rest of each name. */
function declareExtensions(): [Needs, string, string][] {
  return [
    ["", "GOOGLE_", "include_directive cpp_style_line_directive"],
    ["es100-100", "", "OES_standard_derivatives EXT_shader_texture_lod EXT_frag_depth EXT_draw_buffers"],
    ["es100", "EXT_", "shader_non_constant_global_initializers"],
    ["es300", "", "ANGLE_clip_cull_distance EXT_clip_cull_distance NV_shader_noperspective_interpolation"],
    ["es300", "OES_", "sample_variables shader_multisample_interpolation"],
    ["es310", "OES_", "shader_image_atomic texture_storage_multisample_2d_array"],
    ["es310", "OES_", "gpu_shader5 shader_io_blocks texture_buffer texture_cube_map_array"],
    ["es310", "EXT_", "gpu_shader5 shader_io_blocks texture_buffer texture_cube_map_array"],
    [
      "330",
      "ARB_",
      `arrays_of_arrays compute_shader conservative_depth cull_distance derivative_control enhanced_layouts
      explicit_attrib_location explicit_uniform_location fragment_coord_conventions gpu_shader5 gpu_shader_fp64
      gpu_shader_int64 sample_shading separate_shader_objects shader_bit_encoding shader_draw_parameters
      shader_image_load_store shader_image_size shader_storage_buffer_object shader_texture_image_samples
      shading_language_420pack shading_language_include shading_language_packing sparse_texture2 sparse_texture_clamp
      texture_cube_map_array texture_gather texture_query_levels uniform_buffer_object`,
    ],
    [
      VULKAN,
      "EXT_",
      `buffer_reference buffer_reference2 buffer_reference_uvec2 control_flow_attributes debug_printf
      demote_to_helper_invocation fragment_invocation_density fragment_shader_barycentric fragment_shading_rate
      multiview nonuniform_qualifier samplerless_texture_functions scalar_block_layout shader_16bit_storage
      shader_8bit_storage shader_atomic_float shader_atomic_int64 shader_explicit_arithmetic_types
      shader_image_load_formatted terminate_invocation`,
    ],
    [VULKAN, "", MEMORY_SCOPES],
    [VULKAN, EXPLICIT_TYPES, SIZED_TYPES],
    [VULKAN, "EXT_shader_subgroup_extended_types_", "int8 int16 int64 float16"],
    [VULKAN, SUBGROUP, "basic vote arithmetic ballot shuffle shuffle_relative clustered quad rotate"],
  ];
}

let table: Map<string, Needs> | undefined;

/** Every extension that we have, by its full name, with the versions that have it. */
export function extensionTable(): ReadonlyMap<string, Needs> {
  table ??= new Map(
    declareExtensions().flatMap(([needs, prefix, names]) =>
      names.split(/\s+/).map((name): [string, Needs] => [`GL_${prefix}${name}`, needs]),
    ),
  );
  return table;
}

export function hasExtension(dialect: Dialect, name: string): boolean {
  const needs = extensionTable().get(name);
  return needs !== undefined && dialect.has(needs);
}

/** An extension and those that come with it. */
export function withImplied(name: string): string[] {
  if (name === `GL_${EXPLICIT_TYPES}`) return [name, ...SIZED_TYPES.split(" ").map((suffix) => name + suffix)];
  if (name.includes("extended_types")) return [name, `GL_${EXPLICIT_TYPES}${name.slice(name.lastIndexOf("_"))}`];
  if (name.includes(SUBGROUP)) return [name, `GL_${SUBGROUP}basic`];
  return name.includes("buffer_reference") ? [name, "GL_EXT_buffer_reference"] : [name];
}

/** Why something that has these needs cannot be used, as the end of a sentence about it. */
export function whyMissing(dialect: Dialect, needs: Needs): string {
  return dialect.explain(needs, (name) => hasExtension(dialect, name));
}
