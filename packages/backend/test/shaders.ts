import { type Def, instrs, parse, type Shader } from "@nir/core";

/**
 * A compute shader of eight lanes around a body, which has `%lane`, a uniform `%group`, the constants `%zero` to `%four`,
 * and a buffer `%buffer` in which `%own` is the offset of the lane's own 64 bytes.
 */
export function compute(body: string): Shader {
  return parse(`
    shader: compute
    workgroup_size: 8
    shared_size: 1024
    decl_struct Data block std430 { uint[256] words }
    decl_var ssbo Data data set=0 binding=0
    impl main {
      block entry:
      ${["zero", "one", "two", "three", "four"].map((name, value) => `%${name} = load_const (${value})`).join("\n")}
      %lane = @load_local_invocation_index
      %group = @load_subgroup_id
      %index = @vulkan_resource_index (%zero) (desc_type=SSBO)
      %buffer = @load_vulkan_descriptor (%index) (desc_type=SSBO)
      %size = load_const (64)
      %own = imul %lane, %size
      ${body}
    }`);
}

export const withOp = (shader: Shader, op: string) => instrs(shader).filter((instr) => instr.op === op) as Def[];

export const named = (shader: Shader, name: string) => instrs(shader).find((instr) => instr.name === name) as Def;
