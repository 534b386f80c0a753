#version 450
// "hit" only ever holds 0.0 or 1.0, so its
// phis become one bit wide, in the loop too.
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
  float hit = 0.0;
  for (int i = 1; i < 5; i++) {
    if (distance(uv, vec2(0.2 * i)) < 0.04 * i) hit = 1.0;
  }
  color = vec4(hit > 0.0 ? uv : uv.yx * 0.3, 0.6, 1.0);
}
