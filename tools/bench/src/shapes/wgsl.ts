function lines(count: number, line: (i: number) => string): string {
  return Array.from({ length: count }, (_, i) => line(i)).join("\n");
}

function compute(globals: string, body: string): string {
  return `@group(0) @binding(0) var<uniform> u: u32;\n${globals}\n@compute @workgroup_size(1) fn main() {\n${body}\nworkgroupBarrier();\n}`;
}

/** WGSL that grows in one direction, by about 60 bytes for each of `count`. A barrier makes the uniformity analysis run. */
export const WGSL_SHAPES: Readonly<Record<string, (count: number) => string>> = {
  block: (count) =>
    compute(
      "",
      `let v0 = vec2(f32(u));\n${lines(count, (i) => `let v${i + 1} = clamp(v${i}.yx * 1.5, vec2(0.0), v0) + f32(u);`)}`,
    ),
  exits: (count) =>
    compute(
      "",
      `${lines(count, (i) => `var v${i} = u;`)}\nloop {\n${lines(count, (i) => `v${i} += 1; if v${i} > u { break; }`)}\n}`,
    ),
  loops: (count) =>
    compute(
      "",
      lines(count, (i) => `var v${i} = u; for (var i = 0u; i < u; i++) { v${i} += i; }`),
    ),
  cases: (count) =>
    compute(
      "",
      `${lines(count, (i) => `var v${i} = u;`)}\nswitch u {\n${lines(count, (i) => `case ${i} { v${i} = v${i >> 1} * 3 + u; }`)}\ndefault {}\n}`,
    ),
  calls: (count) =>
    compute(
      `${lines(count, (i) => `fn f${i}(p: ptr<function, u32>) { *p += u; f${i + 1}(p); }`)}\nfn f${count}(p: ptr<function, u32>) {}`,
      "var v = u; f0(&v);",
    ),
  table: (count) =>
    compute(
      `const table = array(${lines(count, (i) => `vec2(${i}.5, 1),`)});`,
      `var v = vec2f();\n${lines(count, (i) => `v += table[u + ${i}] * table[${i}];`)}`,
    ),
};
