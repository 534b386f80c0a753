// Makes a drawing on Dawn as an application would: every place, offset and format comes from the reflection.
import type { Binding, DataLayout, EntryPoint, Reflection } from "@nir/source";
import { compileCleanly, validated, webgpuDevice } from "../webgpu/device.js";
import type { Drawing, Picture, Program, Texture } from "./drawing.js";

/** WGSL for two stages, which may be one module, with the reflection of the whole pipeline. */
export interface Translated extends Program {
  readonly reflection: Reflection;
  /** Default `"ccw"`. */
  readonly frontFace?: GPUFrontFace;
}

const FORMATS = { float: "rgba32float", depth: "depth16unorm", sint: "rgba32sint", uint: "rgba32uint" } as const;

/** The rows of a copy from a texture must be this many bytes apart. */
const ROW_ALIGNMENT = 256;

/** Writes the numbers of a scalar, a vector, a matrix or an array of those. */
function writeValue(view: DataView, offset: number, layout: DataLayout, values: Iterator<number>): void {
  const { element, length = 0, stride = 0, type } = layout;
  for (let i = 0; i < length; i++) writeValue(view, offset + i * stride, element!, values);
  if (element) return;
  const [, columns = "1", rows = "1"] = /^(?:mat(\d)x|vec)(\d)/.exec(type) ?? [];
  for (let column = 0; column < Number(columns); column++) {
    for (let row = 0; row < Number(rows); row++) {
      const at = offset + column * stride + 4 * row;
      const value: number = values.next().value ?? 0;
      if (/^f|f$/.test(type)) view.setFloat32(at, value, true);
      else view.setInt32(at, value, true);
    }
  }
}

function isAt(place: { group: number; binding: number } | undefined, { group, binding }: Binding): boolean {
  return place?.group === group && place.binding === binding;
}

class Call {
  /** To be destroyed afterwards. */
  readonly made: (GPUBuffer | GPUTexture)[] = [];

  constructor(
    private readonly device: GPUDevice,
    private readonly reflection: Reflection,
    private readonly drawing: Drawing,
  ) {}

  private buffer(size: number, usage: number, data?: ArrayBufferView): GPUBuffer {
    const buffer = this.device.createBuffer({ size, usage: usage | GPUBufferUsage.COPY_DST });
    if (data) this.device.queue.writeBuffer(buffer, 0, data.buffer as ArrayBuffer, data.byteOffset, data.byteLength);
    this.made.push(buffer);
    return buffer;
  }

  private texture(descriptor: GPUTextureDescriptor): GPUTexture {
    const texture = this.device.createTexture(descriptor);
    this.made.push(texture);
    return texture;
  }

  private upload({ dimension, kind, size, levels }: Texture): GPUTextureView {
    const texture = this.texture({
      size,
      dimension: dimension === "3d" ? "3d" : "2d",
      format: FORMATS[kind],
      mipLevelCount: levels.length,
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
    });
    const Texels = { float: Float32Array, depth: Uint16Array, sint: Int32Array, uint: Uint32Array }[kind];
    levels.forEach((values, mipLevel) => {
      const texels = new Texels(kind === "depth" ? Array.from(values, (it) => Math.round(it * 65535)) : values);
      const extent = size.map((it, i) => (i < 2 || dimension === "3d" ? Math.max(it >> mipLevel, 1) : it));
      const layout = { bytesPerRow: extent[0] * (kind === "depth" ? 2 : 16), rowsPerImage: extent[1] };
      this.device.queue.writeTexture({ texture, mipLevel }, texels, layout, extent);
    });
    return texture.createView({ dimension });
  }

  private contents(binding: Binding, size: number): Uint8Array {
    const { uniforms = [], targetHeight, structs } = this.reflection;
    const { blocks = {}, uniforms: values = {} } = this.drawing;
    const blockName = structs.find((it) => it.name === binding.layout?.type)?.originalName ?? "";
    const given = blocks[blockName] ?? blocks[binding.originalName];
    const bytes = new Uint8Array(Math.max(size, given?.length ?? 0));
    const view = new DataView(bytes.buffer);
    if (given) bytes.set(given);
    for (const uniform of uniforms.filter((it) => isAt(it, binding)))
      writeValue(view, uniform.offset, uniform, Array.from(values[uniform.name] ?? []).values());
    if (isAt(targetHeight, binding)) view.setFloat32(targetHeight!.offset, this.drawing.size[1], true);
    return bytes;
  }

  private resource(binding: Binding, entry: GPUBindGroupLayoutEntry): GPUBindingResource {
    if (entry.buffer) {
      const bytes = this.contents(binding, entry.buffer.minBindingSize!);
      return { buffer: this.buffer(bytes.length, GPUBufferUsage.UNIFORM, bytes) };
    }
    const named = this.reflection.textures?.find((it) => isAt(entry.sampler ? it.sampler : it, binding));
    const name = named?.name ?? binding.originalName;
    const texture = this.drawing.textures?.[name];
    if (!texture) throw new Error(`the drawing has no texture ${name}`);
    if (!entry.sampler) return this.upload(texture);
    const { filter, wrap } = texture;
    return this.device.createSampler({
      minFilter: filter,
      magFilter: filter,
      addressModeU: wrap,
      addressModeV: wrap,
      addressModeW: wrap,
      compare: entry.sampler.type === "comparison" ? "less-equal" : undefined,
    });
  }

  /** One buffer for all that vary by vertex and one for the rest, with four components for each location. */
  private vertexBuffers({ inputs }: EntryPoint): [GPUVertexBufferLayout, GPUBuffer][] {
    const { attributes, indices, instances = 1 } = this.drawing;
    const feeds = inputs.map(({ location, originalName, format }) => {
      const declared = this.reflection.attributes?.find(
        (it) => location >= it.location && location < it.location + it.locations,
      );
      const given = attributes[declared?.name ?? originalName] ?? attributes[location];
      const rows = (given?.components ?? 0) / (declared?.locations ?? 1);
      return { location, format: format!, given, rows, first: rows * (location - (declared?.location ?? location)) };
    });
    return [false, true].map((perInstance) => {
      const own = feeds.filter(({ given }) => (given?.perInstance ?? false) === perInstance);
      const count = perInstance ? instances : Math.max(...Array.from(indices)) + 1;
      const arrayStride = 16 * Math.max(own.length, 1);
      const view = new DataView(new ArrayBuffer(count * arrayStride));
      own.forEach(({ format, given, rows, first }, slot) => {
        for (let i = 0; i < 4 * count; i++) {
          const [item, row] = [i >> 2, i & 3];
          const value = row < rows ? given.data[item * given.components + first + row] : Number(row === 3);
          view[format.startsWith("float") ? "setFloat32" : "setInt32"](
            item * arrayStride + 16 * slot + 4 * row,
            value,
            true,
          );
        }
      });
      const layout: GPUVertexBufferLayout = {
        arrayStride,
        stepMode: perInstance ? "instance" : "vertex",
        attributes: own.map(({ location, format }, slot) => ({ shaderLocation: location, offset: 16 * slot, format })),
      };
      return [layout, this.buffer(view.byteLength, GPUBufferUsage.VERTEX, view)];
    });
  }

  /** Gives a buffer that can be mapped for each target, and then for the depth. */
  submit({ vertex, fragment, frontFace }: Translated, bytesPerRow: number): GPUBuffer[] {
    const { device, reflection } = this;
    const { size, targets = 1, topology, cull, indices, instances } = this.drawing;
    const [first, second] = ["vertex", "fragment"].map(
      (stage) => reflection.entryPoints.find((it) => it.stage === stage)!,
    );
    const layouts = reflection.bindGroups.map((entries) => device.createBindGroupLayout({ entries }));
    const buffers = this.vertexBuffers(first);
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    const colors = Array.from({ length: targets }, () => this.texture({ size, format: "rgba32float", usage }));
    const depth = this.texture({ size, format: "depth32float", usage });
    const pipeline = device.createRenderPipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: layouts }),
      vertex: {
        module: device.createShaderModule({ code: vertex }),
        entryPoint: first.name,
        buffers: buffers.map(([it]) => it),
      },
      fragment: {
        module: device.createShaderModule({ code: fragment }),
        entryPoint: second.name,
        targets: colors.map(({ format }, i) => ({
          format,
          writeMask: second.outputs.some((it) => it.location === i) ? 15 : 0,
        })),
      },
      primitive: { topology, frontFace, cullMode: cull ? "back" : "none" },
      depthStencil: { format: depth.format, depthWriteEnabled: true, depthCompare: "less" },
    });
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({
      colorAttachments: colors.map((it) => ({ view: it.createView(), loadOp: "clear", storeOp: "store" })),
      depthStencilAttachment: {
        view: depth.createView(),
        depthClearValue: 1,
        depthLoadOp: "clear",
        depthStoreOp: "store",
      },
    });
    pass.setPipeline(pipeline);
    layouts.forEach((layout, group) => {
      const entries = reflection.bindGroups[group].map((entry) => {
        const binding = reflection.bindings.find((it) => it.group === group && it.binding === entry.binding)!;
        return { binding: entry.binding, resource: this.resource(binding, entry) };
      });
      pass.setBindGroup(group, device.createBindGroup({ layout, entries }));
    });
    for (const [slot, [, buffer]] of buffers.entries()) pass.setVertexBuffer(slot, buffer);
    pass.setIndexBuffer(this.buffer(4 * indices.length, GPUBufferUsage.INDEX, new Uint32Array(indices)), "uint32");
    pass.drawIndexed(indices.length, instances);
    pass.end();
    const copies = [...colors, depth].map((texture) => {
      const buffer = this.buffer(bytesPerRow * size[1], GPUBufferUsage.MAP_READ);
      encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, size);
      return buffer;
    });
    device.queue.submit([encoder.finish()]);
    return copies;
  }
}

/** What a canvas would show. Throws if Dawn refuses anything, or warns of it. */
export async function drawOnDawn(translated: Translated, drawing: Drawing): Promise<Picture> {
  const device = await webgpuDevice(translated.reflection.features);
  for (const code of new Set([translated.vertex, translated.fragment])) await compileCleanly(device, code);
  const [width, height] = drawing.size;
  const bytesPerRow = Math.ceil((16 * width) / ROW_ALIGNMENT) * ROW_ALIGNMENT;
  const call = new Call(device, translated.reflection, drawing);
  const copies = await validated(device, () => call.submit(translated, bytesPerRow));
  await Promise.all(copies.map((copy) => copy.mapAsync(GPUMapMode.READ)));
  const picture = copies.map((copy, plane) => {
    const rows = new Float32Array(copy.getMappedRange());
    const channels = plane < copies.length - 1 ? 4 : 1;
    return Float32Array.from({ length: 4 * width * height }, (_, at) => {
      const [x, y, channel] = [(at >> 2) % width, Math.floor((at >> 2) / width), at & 3];
      return channel < channels ? rows[(y * bytesPerRow) / 4 + x * channels + channel] : 0;
    });
  });
  for (const object of call.made) object.destroy();
  return picture;
}
