// What an application does with our WGSL and reflection, on Dawn: nothing here mends a layout or a varying.
import type { Reflection } from "@nir/wgsl";
import { validated, webgpuDevice } from "../webgpu/device.js";

/** A module, with the name of its entry point. */
export interface Program {
  readonly code: string;
  readonly entryPoint: string;
}

/** The words of each buffer, by its name in the shader. */
export type Buffers = Readonly<Record<string, readonly number[]>>;

/** How to draw one triangle into one pixel. */
export interface Draw {
  readonly buffers?: Buffers;
  readonly constants?: Record<string, number>;
  /** The number of `rgba8unorm` targets. Default 1. */
  readonly targets?: number;
  readonly samples?: number;
  readonly primitive?: GPUPrimitiveState;
  /** The `vec4` at location 0 of each vertex. */
  readonly vertices?: readonly number[];
}

class Host {
  readonly layout: GPUPipelineLayout;
  readonly encoder: GPUCommandEncoder;
  private readonly groups: GPUBindGroup[];
  private readonly buffers = new Map<string, GPUBuffer>();

  constructor(
    private readonly device: GPUDevice,
    { bindGroups, bindings }: Reflection,
    contents: Buffers,
  ) {
    const layouts = bindGroups.map((entries) => device.createBindGroupLayout({ entries }));
    this.layout = device.createPipelineLayout({ bindGroupLayouts: layouts });
    this.encoder = device.createCommandEncoder();
    this.groups = layouts.map((layout, group) => {
      const entries = bindGroups[group].map((entry) => {
        const { originalName } = bindings.find((it) => it.group === group && it.binding === entry.binding)!;
        return { binding: entry.binding, resource: this.resource(entry, originalName, contents) };
      });
      return device.createBindGroup({ layout, entries });
    });
  }

  private resource(entry: GPUBindGroupLayoutEntry, name: string, contents: Buffers): GPUBindingResource {
    const { device } = this;
    if (entry.buffer) return { buffer: this.buffer(name, new Uint32Array(contents[name])) };
    if (entry.sampler) return device.createSampler(entry.sampler.type === "comparison" ? { compare: "always" } : {});
    const format = entry.storageTexture?.format ?? (entry.texture?.sampleType === "depth" ? "depth16unorm" : "r8unorm");
    const usage = entry.texture ? GPUTextureUsage.TEXTURE_BINDING : GPUTextureUsage.STORAGE_BINDING;
    return device.createTexture({ size: [4, 4], format, usage }).createView();
  }

  buffer(name: string, data: Uint32Array<ArrayBuffer> | Float32Array<ArrayBuffer>): GPUBuffer {
    const { STORAGE, UNIFORM, VERTEX, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const usage = STORAGE | UNIFORM | VERTEX | COPY_SRC | COPY_DST;
    const buffer = this.device.createBuffer({ size: data.byteLength, usage });
    this.device.queue.writeBuffer(buffer, 0, data);
    this.buffers.set(name, buffer);
    return buffer;
  }

  stage({ code, entryPoint }: Program, constants: Record<string, number> = {}): GPUProgrammableStage {
    return { module: this.device.createShaderModule({ code }), entryPoint, constants };
  }

  bind(pass: GPUBindingCommandsMixin): void {
    for (const [index, group] of this.groups.entries()) pass.setBindGroup(index, group);
  }

  /** Submits the work, and gives a copy of each buffer that can be mapped. */
  submit(): [string, GPUBuffer][] {
    const copies = [...this.buffers].map(([name, buffer]): [string, GPUBuffer] => {
      const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
      const copy = this.device.createBuffer({ size: buffer.size, usage });
      this.encoder.copyBufferToBuffer(buffer, 0, copy, 0, buffer.size);
      return [name, copy];
    });
    this.device.queue.submit([this.encoder.finish()]);
    return copies;
  }
}

async function run(
  reflection: Reflection,
  buffers: Buffers,
  record: (host: Host, device: GPUDevice) => void,
): Promise<Buffers> {
  const device = await webgpuDevice(reflection.features);
  const copies = await validated(device, () => {
    const host = new Host(device, reflection, buffers);
    record(host, device);
    return host.submit();
  });
  await Promise.all(copies.map(([, copy]) => copy.mapAsync(GPUMapMode.READ)));
  return Object.fromEntries(copies.map(([name, copy]) => [name, [...new Uint32Array(copy.getMappedRange())]]));
}

/** Runs one workgroup of each program in turn, all with the layout and the bind groups of `reflection`. */
export function dispatch(
  programs: readonly Program[],
  reflection: Reflection,
  buffers: Buffers,
  constants?: Record<string, number>,
): Promise<Buffers> {
  return run(reflection, buffers, (host, device) => {
    const pass = host.encoder.beginComputePass();
    host.bind(pass);
    for (const program of programs) {
      pass.setPipeline(device.createComputePipeline({ layout: host.layout, compute: host.stage(program, constants) }));
      pass.dispatchWorkgroups(1);
    }
    pass.end();
  });
}

/** Gives the buffers after a draw, and the pixel of each target as `target0` and so on, with red in the low byte. */
export function draw(vertex: Program, fragment: Program, reflection: Reflection, how: Draw = {}): Promise<Buffers> {
  const { buffers = {}, constants, targets = 1, samples = 1, primitive, vertices } = how;
  const format = "rgba8unorm";
  return run(reflection, buffers, (host, device) => {
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    const texture = (sampleCount: number): GPUTexture =>
      device.createTexture({ size: [1, 1], format, sampleCount, usage });
    const pixels = Array.from({ length: targets }, () => texture(1));
    const pass = host.encoder.beginRenderPass({
      colorAttachments: pixels.map((pixel) => ({
        view: (samples > 1 ? texture(samples) : pixel).createView(),
        resolveTarget: samples > 1 ? pixel.createView() : undefined,
        loadOp: "clear",
        storeOp: "store",
      })),
    });
    const attributes = [{ shaderLocation: 0, offset: 0, format: "float32x4" } as const];
    const pipeline = device.createRenderPipeline({
      layout: host.layout,
      vertex: { ...host.stage(vertex, constants), buffers: vertices ? [{ arrayStride: 16, attributes }] : [] },
      fragment: { ...host.stage(fragment, constants), targets: pixels.map(() => ({ format })) },
      multisample: { count: samples },
      primitive,
    });
    pass.setPipeline(pipeline);
    if (vertices) pass.setVertexBuffer(0, host.buffer("vertices", new Float32Array(vertices)));
    host.bind(pass);
    pass.draw(3);
    pass.end();
    for (const [i, texture] of pixels.entries())
      host.encoder.copyTextureToBuffer({ texture }, { buffer: host.buffer(`target${i}`, new Uint32Array(1)) }, [1, 1]);
  });
}
