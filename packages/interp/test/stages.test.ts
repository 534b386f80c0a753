import { compile } from "@nir/compiler";
import { parse, print } from "@nir/core";
import { check, run, runLinked } from "@nir/interp";
import { assertDifferent, assertSame } from "@nir/interp/testing";
import { read } from "@nir/shaders/snippets";
import { describe, expect, test } from "vitest";

const lowered = (shader) => compile(print(shader), { preset: "amd" }).shaders[0];
const text = (stage, header, body) =>
  parse(`shader: ${stage}\n${header}\nimpl main {\n${body}\n}`.replaceAll("; ", "\n"));

describe.each([
  ["as read", (shader) => shader],
  ["lowered", lowered],
])("%s", (_, form) => {
  test("a vertex shader's outputs are listed by slot and component", () => {
    const shader = read(
      `layout(location = 1) in vec2 p;
      layout(location = 2, component = 1) out float a[2];
      layout(location = 4) out dvec3 d;
      out float gl_ClipDistance[5];
      void main() {
        gl_Position = vec4(p, gl_VertexIndex, gl_InstanceIndex); a[gl_VertexIndex] = 1; d = dvec3(1, 2, 3); gl_ClipDistance[4] = 6;
      }`,
      "vert",
    );
    const inputs = {
      vertices: 2,
      inputs: {
        1: [
          [1, 2],
          [3, 4],
        ],
      },
      systemValues: { INSTANCE_ID: 2, BASE_INSTANCE: 5 },
    };
    const { outputs } = run(form(shader), inputs);
    expect(outputs).toMatchObject({
      POS: [
        [1, 2, 0, 7],
        [3, 4, 1, 7],
      ],
      4: [
        [1, 2],
        [1, 2],
      ],
      5: [[3], [3]],
      CLIP_DIST1: [[6], [6]],
    });
    expect([outputs[2], outputs[3]]).toEqual([
      [
        [null, 1],
        [null, null],
      ],
      [
        [null, null],
        [null, 1],
      ],
    ]);
  });

  test("a fragment's inputs are flat, interpolated, or interpolated at an offset", () => {
    const shader = read(
      `layout(location = 0) in float x; layout(location = 1) flat in int n; layout(location = 0) out vec4 color;
      void main() { color = vec4(x, n, interpolateAtOffset(x, vec2(0.25, 0)), gl_FrontFacing); }`,
      "frag",
    );
    const inputs = { size: [2, 1], inputs: { 0: { value: [1], dx: [4] }, 1: -3 }, systemValues: { FRONT_FACE: false } };
    expect(run(form(shader), inputs).outputs[0]).toEqual([
      [3, -3, 4, 0],
      [7, -3, 8, 0],
    ]);
  });

  test("a geometry shader's vertices and strips are recorded, and what it does not emit is not", () => {
    const shader = text(
      "geometry",
      "input_primitive: LINES; vertices_out: 2; decl_var shader_in float[2] v (VARYING_SLOT_VAR0); decl_var shader_out float w (VARYING_SLOT_VAR1)",
      `%v = deref_var &v; %w = deref_var &w; %e = deref_array &%v[1]; %x = @load_deref (%e); @store_deref (%w, %x)
      @emit_vertex (stream_id=0); @emit_vertex (stream_id=1); @end_primitive (stream_id=0); @store_deref (%w, %x)`,
    );
    const { outputs, events } = run(form(shader), { vertices: 2, inputs: { 0: [[1], [2], [3], [4]] } });
    expect(outputs).toEqual({ 1: [[2], [null], [4], [null]] });
    expect(events.slice(0, 3).map(({ name, stream }) => `${name} ${stream}`)).toEqual([
      "emit_vertex 0",
      "emit_vertex 1",
      "end_primitive 0",
    ]);
  });

  test("tessellation control invocations see each other's outputs, and feed the evaluation shader", () => {
    const control = text(
      "tess_ctrl",
      "tcs_vertices_out: 3; decl_var shader_out uint[3] v (VARYING_SLOT_VAR0); decl_var patch shader_out uint p (VARYING_SLOT_PATCH0)",
      `%i = @load_invocation_id; %v = deref_var &v; %own = deref_array &%v[%i]; @store_deref (%own, %i); @barrier (execution_scope=WORKGROUP)
      %last = deref_array &%v[2]; %x = @load_deref (%last); %p = deref_var &p; @store_deref (%p, %x)`,
    );
    const evaluation = text(
      "tess_eval",
      "decl_var shader_in uint[32] v (VARYING_SLOT_VAR0); decl_var patch shader_in uint p (VARYING_SLOT_PATCH0); decl_var shader_out uint w (VARYING_SLOT_VAR0)",
      `%v = deref_var &v; %e = deref_array &%v[1]; %x = @load_deref (%e); %p = deref_var &p; %y = @load_deref (%p)
      %sum = iadd %x, %y; %w = deref_var &w; @store_deref (%w, %sum)`,
    );
    const { producer, consumer } = runLinked(form(control), form(evaluation), { vertices: 2 });
    expect(producer.outputs).toEqual({ 0: [[0], [1], [2]], patch0: [[2]] });
    expect(consumer.outputs).toEqual({ 0: [[3], [3]] });
  });
});

test("a task shader's payload reaches the mesh shader, whose counts are recorded", () => {
  const payload = "workgroup_size: 2, 1, 1; decl_var task_payload uint shared_value";
  const task = (groups) =>
    text(
      "task",
      payload,
      `%p = deref_var &shared_value; %k = load_const (7); @store_deref (%p, %k); %n = load_const (${groups}, 1, 1); @launch_mesh_workgroups (%n)`,
    );
  const mesh = text(
    "mesh",
    `${payload}; max_vertices_out: 3; max_primitives_out: 1; decl_var shader_out uint[3] v (VARYING_SLOT_VAR0)`,
    `%two = load_const (2); %one = load_const (1); 32 %u = undefined; @set_vertex_and_primitive_count (%two, %one, %u)
    %p = deref_var &shared_value; %k = @load_deref (%p); %i = @load_local_invocation_index; %x = iadd %k, %i
    %v = deref_var &v; %e = deref_array &%v[%i]; @store_deref (%e, %x)`,
  );
  const { producer, consumer } = runLinked(task(1), mesh);
  expect(producer.events).toEqual([{ invocation: 0, name: "launch_mesh_workgroups", values: [1, 1, 1] }]);
  expect(consumer).toMatchObject({ outputs: { 0: [[7], [8]] }, events: [{ values: [2, 1] }] });
  assertDifferent(task(1), task(2));
});

test.each(["flat", "noperspective", "centroid", "sample"])("losing the qualifier %s is a difference", (qualifier) => {
  const shader = (word) =>
    read(
      `layout(location = 0) ${word} in vec4 v; layout(location = 0) out vec4 color; void main() { color = v; }`,
      "frag",
    );
  assertSame(shader(qualifier), lowered(shader(qualifier)), { exact: true });
  assertDifferent(shader(qualifier), shader(""));
});

describe("a linked pair", () => {
  const producer = (declarations, body) =>
    read(`layout(location = 0) in vec4 p; ${declarations} void main() { gl_Position = p; ${body} }`, "vert");
  const consumer = (declarations, value) =>
    read(`${declarations} layout(location = 0) out vec4 color; void main() { color = vec4(${value}); }`, "frag");
  const before = [
    producer("layout(location = 0) out float a[3];", "a = float[](p.x, 0.3, p.z);"),
    consumer("layout(location = 0) in float a[3];", "a[0], a[1], 0, 0"),
  ];
  const moved = consumer("layout(location = 5) in float b;", "b, 0.3, 0, 0");

  test("may move, drop and inline varyings", () => {
    assertSame(before, [producer("layout(location = 5) out float b;", "b = p.x;"), moved], { exact: true });
  });

  test("must agree on them, and keep its built-ins", () => {
    expect(check(before, [before[0], moved]).difference).toMatchObject({
      output: "fragment output 0.x",
      after: "undefined",
    });
    const flipped = producer("layout(location = 5) out float b;", "b = p.x; gl_Position.y = -p.y;");
    expect(check(before, [flipped, moved]).difference.output).toBe("vertex output POS.y");
  });

  test("must keep what transform feedback captures", () => {
    const captured = (value) => [
      producer("layout(location = 7, xfb_buffer = 0, xfb_offset = 0) out float c;", `c = ${value};`),
      consumer("", "1"),
    ];
    assertDifferent(captured("p.x"), captured("p.y"));
  });
});
