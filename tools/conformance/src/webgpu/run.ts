import type { EntryPoint, Binding as Placement } from "@nir/wgsl";
import type { Memory } from "../scene/memory.js";
import { type Binding, type Contents, outputsOf, type Results, type Scene } from "../scene/scene.js";
import { colorOf, type Format, type Level, NotRunnable, SAMPLES, type Texture } from "../scene/textures.js";
import { CLEAR_COLOR, CLEAR_DEPTH } from "../scene/varyings.js";
import { vertexData } from "../vulkan/vertex-stage.js";
import { validated } from "./device.js";
import { byLocation, DEPTH_FORMAT, targetOf, type WebgpuPipeline } from "./pipeline.js";
import type { Translation } from "./translation.js";

const ROW_ALIGNMENT = 256;

function webgpuFormat({ channels, channel: { kind, bits }, depth }: Format): GPUTextureFormat {
  if (depth) return "depth16unorm";
  return `${"rgba".slice(0, channels)}${bits}${kind === "int" ? "sint" : kind}` as GPUTextureFormat;
}

/** Puts a scene on the device as an application would, by following our reflection, and brings the results back. */
class WebgpuRun {
  readonly encoder: GPUCommandEncoder;
  private readonly owned: (GPUBuffer | GPUTexture)[] = [];
  private readonly copies: (() => void)[] = [];
  private readonly readers = new Map<Memory, () => Promise<Contents>>();

  constructor(
    private readonly device: GPUDevice,
    private readonly scene: Scene,
  ) {
    this.encoder = device.createCommandEncoder();
  }

  resource(placement: Placement, entry: GPUBindGroupLayoutEntry): GPUBindingResource {
    const { source, kind } = placement;
    // They belong to a vertex entry point of the same module, which is not run.
    if (kind === "draw-parameters") return { buffer: this.buffer(16, GPUBufferUsage.UNIFORM) };
    const bound = this.scene.bindings.find(({ set, binding }) => set === source?.set && binding === source.binding);
    const memory = kind === "push-constants" ? this.scene.pushConstants : bound?.buffers[source?.element ?? 0];
    if (entry.buffer && memory) return { buffer: this.memoryBuffer(memory) };
    if (!bound) throw new Error(`the reflection's ${kind} at ${placement.group}.${placement.binding} has no source`);
    return entry.sampler
      ? this.sampler(bound, entry.sampler)
      : this.textureView(bound.textures[source?.element ?? 0], entry);
  }

  beginDraw({ outputs }: EntryPoint): GPURenderPassEncoder {
    const attach = (location: number | undefined, format: GPUTextureFormat, channels: number): GPUTextureView => {
      const size = [this.scene.frame, this.scene.frame];
      const texture = this.texture({
        size,
        format,
        usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
      });
      const attachment = this.scene.attachments.find((candidate) => candidate.location === location);
      if (attachment) this.readTexture(texture, attachment.texels, 4 * channels);
      return texture.createView();
    };
    const pass = this.encoder.beginRenderPass({
      colorAttachments: byLocation(outputs, (output): GPURenderPassColorAttachment => {
        const { format, channels } = targetOf(output);
        const clearValue = new Array(4).fill(CLEAR_COLOR);
        return { view: attach(output.location, format, channels), loadOp: "clear", storeOp: "store", clearValue };
      }),
      depthStencilAttachment: {
        view: attach(undefined, DEPTH_FORMAT, 1),
        depthLoadOp: "clear",
        depthStoreOp: "store",
        depthClearValue: CLEAR_DEPTH,
      },
    });
    pass.setVertexBuffer(0, this.filledBuffer(vertexData(this.scene, -1), GPUBufferUsage.VERTEX));
    return pass;
  }

  submit(): void {
    for (const copy of this.copies) copy();
    this.device.queue.submit([this.encoder.finish()]);
  }

  /** Memory that the WGSL does not bind is as it was. */
  async results(): Promise<Results> {
    const results = new Map<Memory, Contents>();
    for (const memory of outputsOf(this.scene)) results.set(memory, (await this.readers.get(memory)?.()) ?? memory);
    for (const object of this.owned) object.destroy();
    return results;
  }

  private buffer(size: number, usage: number): GPUBuffer {
    const buffer = this.device.createBuffer({ size, usage: usage | GPUBufferUsage.COPY_DST });
    this.owned.push(buffer);
    return buffer;
  }

  private texture(descriptor: GPUTextureDescriptor): GPUTexture {
    const texture = this.device.createTexture(descriptor);
    this.owned.push(texture);
    return texture;
  }

  private filledBuffer(bytes: Uint8Array, usage: number): GPUBuffer {
    const buffer = this.buffer(bytes.length, usage);
    this.device.queue.writeBuffer(buffer, 0, new Uint8Array(bytes));
    return buffer;
  }

  /** Records a copy into a staging buffer for the end of the run. The result waits for its bytes. */
  private stage(size: number, copy: (staging: GPUBuffer) => void): () => Promise<Uint8Array> {
    const staging = this.buffer(size, GPUBufferUsage.MAP_READ);
    this.copies.push(() => copy(staging));
    return async () => {
      await staging.mapAsync(GPUMapMode.READ);
      return new Uint8Array(staging.getMappedRange()).slice();
    };
  }

  private memoryBuffer(memory: Memory): GPUBuffer {
    const size = memory.bytes.length;
    const buffer = this.filledBuffer(
      memory.bytes,
      GPUBufferUsage.UNIFORM | GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC,
    );
    const read = this.stage(size, (staging) => this.encoder.copyBufferToBuffer(buffer, 0, staging, 0, size));
    this.readers.set(memory, async () => ({ bytes: await read() }));
    return buffer;
  }

  /** The channels that the memory has and the texture lacks come back undefined. */
  private readTexture(texture: GPUTexture, memory: Memory, texelBytes?: number): void {
    const { width, height, depthOrArrayLayers } = texture;
    const count = width * height * depthOrArrayLayers;
    const stride = memory.bytes.length / count;
    const size = texelBytes ?? stride;
    const bytesPerRow = Math.ceil((width * size) / ROW_ALIGNMENT) * ROW_ALIGNMENT;
    const read = this.stage(bytesPerRow * height * depthOrArrayLayers, (buffer) =>
      this.encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow, rowsPerImage: height }, [
        width,
        height,
        depthOrArrayLayers,
      ]),
    );
    this.readers.set(memory, async () => {
      const rows = await read();
      const bytes = new Uint8Array(memory.bytes.length);
      const undefinedBytes = new Uint8Array(bytes.length).fill(1);
      for (let texel = 0; texel < count; texel++) {
        const at = Math.floor(texel / width) * bytesPerRow + (texel % width) * size;
        bytes.set(rows.subarray(at, at + size), texel * stride);
        undefinedBytes.fill(0, texel * stride, texel * stride + size);
      }
      return { bytes, undefinedBytes };
    });
  }

  private sampler({ textures }: Binding, { type }: GPUSamplerBindingLayout): GPUSampler {
    const filter = type === "non-filtering" || textures[0]?.format.channel.kind.endsWith("int") ? "nearest" : "linear";
    const addressing = { addressModeU: "repeat", addressModeV: "repeat", addressModeW: "repeat" } as const;
    const comparison = type === "comparison" ? ({ compare: "less-equal" } as const) : {};
    return this.device.createSampler({ ...addressing, ...comparison, magFilter: filter, minFilter: filter });
  }

  private multisampledView(format: Format, { size, texels }: Level): GPUTextureView {
    const view = this.texture({
      size: [...size],
      format: webgpuFormat({ ...format, channel: { ...format.channel, bits: 16 } }),
      sampleCount: SAMPLES,
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.RENDER_ATTACHMENT,
    }).createView();
    // The run's own encoder is inside a pass by now.
    const encoder = this.device.createCommandEncoder();
    encoder
      .beginRenderPass({ colorAttachments: [{ view, loadOp: "clear", storeOp: "store", clearValue: colorOf(texels) }] })
      .end();
    this.device.queue.submit([encoder.finish()]);
    return view;
  }

  private textureView({ type, format, layers, levels }: Texture, entry: GPUBindGroupLayoutEntry): GPUTextureView {
    const wanted = entry.storageTexture?.format ?? webgpuFormat(format);
    if (type.multisampled) return this.multisampledView(format, levels[0]);
    if (wanted !== webgpuFormat(format) || (entry.texture?.sampleType === "depth" && !format.depth)) {
      throw new NotRunnable("a texture of another format than the scene's");
    }
    const viewDimension = (entry.texture ?? entry.storageTexture)?.viewDimension ?? "2d";
    if (viewDimension === "1d" && levels.length > 1) throw new NotRunnable("a 1D texture with levels");
    const extent = ([width, height, depth]: readonly number[]): number[] => [width, height, depth * layers];
    const usage = entry.storageTexture ? GPUTextureUsage.STORAGE_BINDING : GPUTextureUsage.TEXTURE_BINDING;
    const texture = this.texture({
      size: extent(levels[0].size),
      dimension: viewDimension === "1d" || viewDimension === "3d" ? viewDimension : "2d",
      format: wanted,
      mipLevelCount: levels.length,
      usage: usage | GPUTextureUsage.COPY_DST | GPUTextureUsage.COPY_SRC,
    });
    for (const [mipLevel, { size, texels }] of levels.entries()) {
      const layout = { bytesPerRow: (size[0] * format.channels * format.channel.bits) / 8, rowsPerImage: size[1] };
      this.device.queue.writeTexture({ texture, mipLevel }, new Uint8Array(texels.bytes), layout, extent(size));
    }
    if (entry.storageTexture) this.readTexture(texture, levels[0].texels);
    return texture.createView({ dimension: viewDimension });
  }
}

/** Dispatches or draws a scene with our WGSL. */
export async function runWebgpu(
  device: GPUDevice,
  { bindGroups, bindings }: Translation,
  entryPoint: EntryPoint,
  { pipeline, layouts }: WebgpuPipeline,
  scene: Scene,
): Promise<Results> {
  const run = new WebgpuRun(device, scene);
  const bind = (pass: GPUBindingCommandsMixin): void => {
    for (const [group, layout] of layouts.entries()) {
      const entries = bindGroups[group].map((entry) => {
        const placement = bindings.find((found) => found.group === group && found.binding === entry.binding);
        if (!placement) throw new Error(`the reflection does not say what goes at ${group}.${entry.binding}`);
        return { binding: entry.binding, resource: run.resource(placement, entry) };
      });
      pass.setBindGroup(group, device.createBindGroup({ layout, entries }));
    }
  };
  await validated(device, () => {
    if (entryPoint.stage === "compute") {
      const pass = run.encoder.beginComputePass();
      pass.setPipeline(pipeline as GPUComputePipeline);
      bind(pass);
      pass.dispatchWorkgroups(...scene.workgroups);
      pass.end();
    } else {
      const pass = run.beginDraw(entryPoint);
      pass.setPipeline(pipeline as GPURenderPipeline);
      bind(pass);
      pass.draw(3);
      pass.end();
    }
    run.submit();
  });
  return run.results();
}
