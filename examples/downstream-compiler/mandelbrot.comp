#version 460
// Counts the steps that each point of a picture takes to escape, and how many points never do.
layout(local_size_x = 4, local_size_y = 4) in;
layout(constant_id = 0) const uint LIMIT = 16;
layout(push_constant) uniform View { vec2 corner; float step; } view;
layout(binding = 0) buffer Picture { uint inside; uint shades[]; } picture;

const uint PALETTE[4] = { 10, 20, 40, 80 };

uint escape(vec2 c) {
  vec2 z = vec2(0);
  for (uint i = 0; i < LIMIT; i++) {
    if (dot(z, z) > 4) return i;
    z = vec2(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
  }
  return LIMIT;
}

void main() {
  uvec2 at = gl_GlobalInvocationID.xy;
  uint index = at.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x + at.x;
  if (index >= picture.shades.length()) return;
  uint steps = escape(view.corner + view.step * vec2(at));
  if (steps == LIMIT) atomicAdd(picture.inside, 1);
  picture.shades[index] = steps == LIMIT ? 0 : PALETTE[steps % 4];
}
