// Production drops this comment.
struct Light { power: f32, color: vec3f }
@group(0) @binding(0) var<uniform> light: Light;
@fragment fn shade() -> @location(0) vec4f { return vec4f(light.color * light.power, 1); }
