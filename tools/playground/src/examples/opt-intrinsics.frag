#version 450
#extension GL_KHR_shader_subgroup_quad : require
// Four reads of a quad become one vote, and
// the select on the facing a multiplication
// by its sign.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
  bool inside = length(uv - 0.5) < 0.4;
  bool a = subgroupQuadBroadcast(inside, 0);
  bool b = subgroupQuadBroadcast(inside, 1);
  bool c = subgroupQuadBroadcast(inside, 2);
  bool d = subgroupQuadBroadcast(inside, 3);
  bool whole = a && b && c && d;

  vec2 normal = gl_FrontFacing ? uv : -uv;
  color = vec4(0.5 + 0.5 * normal, whole, 1.0);
}
