import { Builder, bitsToFloat, createShader, registerIntrinsic, validate } from "@nir/core";
import { run } from "@nir/interp";

registerIntrinsic("test_lane_values", { srcs: [], result: {}, indices: ["base"] });

/**
 * Builds a shader and gives the last value that each lane computed for what `build` returns: `null` if undefined, and
 * "inactive" if the lane never got there. `given(values)` makes a value from each lane's bits.
 */
export function lanesOf(build, { stage = "compute", size = 8, float = false, inputs = {}, options = {} } = {}) {
  const shader = createShader(stage);
  if (stage === "compute") shader.info.workgroupSize = [size, 1, 1];
  const b = new Builder(shader);
  const tables = [];
  const given = (values, bitSize = 32) => {
    const rows = values.map((value) => [value].flat());
    return b.intrinsic("test_lane_values", [], { base: tables.push(rows) - 1, numComponents: rows[0].length, bitSize });
  };
  const wanted = build(b, given, shader);
  validate(shader);
  const results = new Array(size).fill("inactive");
  const number = (bits) => (bits === undefined ? null : float ? bitsToFloat(bits, wanted.bitSize) : bits);
  run(shader, stage === "fragment" ? { size: [size / 2, 2], ...inputs } : inputs, {
    ...options,
    intrinsics: {
      test_lane_values: ({ instr, lanes, firstInvocation }) =>
        lanes.map((lane) => tables[instr.indices.base][(firstInvocation + lane) % tables[instr.indices.base].length]),
    },
    observe({ def, lanes, values, firstInvocation }) {
      if (def !== wanted) return;
      for (const [i, lane] of lanes.entries())
        results[firstInvocation + lane] = values[i].length > 1 ? values[i].map(number) : number(values[i][0]);
    },
  });
  return results;
}

/** Builds `body` under a condition, and returns what it does. */
export function inside(b, condition, body) {
  const node = b.pushIf(condition);
  const value = body();
  b.pop(node);
  return value;
}

/** The text of a compute shader in which lane `%i` has `%x`, a word, and `%f`, a float, and may store to `%px` and `%pf`. */
export function compute(body, { declarations = "", size = 8 } = {}) {
  return `shader: compute
workgroup_size: ${size}, 1, 1
decl_struct Data block std430 { float[${size}] floats; uint[${size}] words }
decl_var ssbo Data data binding=0 set=0
${declarations}
impl main {
  %i = @load_local_invocation_index
  %data = deref_var &data
  %floats = deref_struct &%data->floats
  %words = deref_struct &%data->words
  %pf = deref_array &%floats[%i]
  %px = deref_array &%words[%i]
  %f = @load_deref (%pf)
  %x = @load_deref (%px)
  ${body.replaceAll("; ", "\n")}
}
`;
}
