#version 450
// The second lookup takes derivatives of the
// first, so helper lanes must fetch that. No
// helper needs the second: it is flagged.
// Tick "Needed by helpers" to see why.
layout(binding = 0) uniform sampler2D ripples;
layout(binding = 1) uniform sampler2D image;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
  vec2 shift = texture(ripples, uv).xy - 0.5;
  color = vec4(texture(image, uv + shift).rgb, 1.0);
}
