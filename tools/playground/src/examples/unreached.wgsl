// The check steers its inputs towards each branch,
// but it cannot undo a hash. The lines that it did
// not reach are hatched.
fn hash(seed: u32) -> u32 {
  var h = seed;
  for (var i = 0; i < 3; i++) {
    h = (h ^ (h >> 15)) * 0x2c1b3c6d + h * h;
  }
  return h;
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
  let cell = vec2u(uv * 8.0);
  let h = hash(cell.x + 8 * cell.y + 1);
  var color = unpack4x8unorm(h).rgb;
  if h == 0x12345678 {
    color = sqrt(color) * uv.x;
  }
  return vec4f(color, 1);
}
