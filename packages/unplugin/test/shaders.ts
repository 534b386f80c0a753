export const WGSL = `// A comment that production drops.
struct Light { direction: vec3f, power: f32, color: vec3f }
struct Vertex { @location(0) position: vec3f, @location(1) weight: f32 }
override gain: f32 = 1;
@group(0) @binding(1) var<uniform> light: Light;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var linear: sampler;

fn brighten(color: vec3f) -> vec3f { return color * light.color * gain; }

@vertex fn vs(vertex: Vertex) -> @builtin(position) vec4f {
  return vec4f(vertex.position, vertex.weight * light.power);
}
@fragment fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f {
  return vec4f(brighten(textureSample(picture, linear, at.xy).rgb), 1);
}
`;

export const FRAGMENT = `#version 450
#include "lib/tint.glsl"
layout(location = 0) out vec4 color;
void main() { color = vec4(tint(), ALPHA); }
`;

export const tint = (value) => `// Included.\nvec3 tint() {\n  return vec3(${value});\n}\n`;
