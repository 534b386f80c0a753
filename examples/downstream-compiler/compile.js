// A compiler from compute shaders to WebAssembly, and the run-time that dispatches what it makes.
import { readSpirv } from "@nir/spirv";
import { emit, SYSTEM_VALUES } from "./emit.js";
import { lower } from "./lower.js";

const PAGE = 65536;

const bytesOf = (view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

/** Each position in a box, with x changing fastest. */
function* positions([width, height, depth]) {
  for (let z = 0; z < depth; z++) for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) yield [x, y, z];
}

/** Makes the memory for one dispatch, and gives it with each buffer's place in it. */
function fillMemory({ info }, map, buffers, pushConstants) {
  let end = map.end;
  // Each `ArrayBuffer` has one place, so that bindings which share bytes see each other's stores.
  const starts = new Map();
  const places = [...map.descriptors].map(([key, descriptor]) => {
    if (!buffers[key]) throw new Error(`the shader needs the buffer ${key}`);
    const bytes = bytesOf(buffers[key]);
    if (!starts.has(bytes.buffer)) {
      starts.set(bytes.buffer, end);
      end += bytes.buffer.byteLength;
    }
    return { descriptor, bytes, address: starts.get(bytes.buffer) + bytes.byteOffset };
  });
  const memory = new WebAssembly.Memory({ initial: Math.ceil(end / PAGE) });
  const put = (address, view) => new Uint8Array(memory.buffer).set(bytesOf(view), address);
  put(map.starts.push_const, bytesOf(pushConstants).subarray(0, info.pushConstantSize ?? 0));
  put(map.starts.constant, Uint32Array.from(info.constantData ?? []));
  for (const { descriptor, bytes, address } of places) {
    put(descriptor, Uint32Array.of(address, bytes.length));
    put(address, bytes);
  }
  return { memory, places };
}

/**
 * Compiles SPIR-V, or a `Shader`, which is lowered in place. The function that it gives runs a dispatch: `buffers` are typed
 * arrays by `"set.binding"`, which it changes as the shader does.
 */
export function compile(input, spec) {
  const shader = input instanceof Uint8Array ? readSpirv(input).shaders[0] : input;
  lower(shader, spec);
  const { bytes, imports, map } = emit(shader);
  const module = new WebAssembly.Module(bytes);
  const size = shader.info.workgroupSize ?? [1, 1, 1];

  return function dispatch({ workgroups = [1, 1, 1], buffers = {}, pushConstants = new Uint8Array() }) {
    const { memory, places } = fillMemory(shader, map, buffers, pushConstants);
    const host = { memory, ...Object.fromEntries(imports.map(({ name, run }) => [name, run])) };
    const { main } = new WebAssembly.Instance(module, { host }).exports;
    for (const group of positions(workgroups)) {
      let index = 0;
      for (const local of positions(size)) {
        const values = {
          load_local_invocation_id: local,
          load_local_invocation_index: [index++, 0, 0],
          load_global_invocation_id: local.map((id, axis) => group[axis] * size[axis] + id),
          load_workgroup_id: group,
          load_workgroup_size: size,
          load_num_workgroups: workgroups,
        };
        main(...SYSTEM_VALUES.flatMap((name) => values[name]));
      }
    }
    for (const { bytes, address } of places) bytes.set(new Uint8Array(memory.buffer, address, bytes.length));
  };
}
