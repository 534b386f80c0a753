import koffi from "koffi";
import { type Memory, withAddresses } from "../scene/memory.js";
import type { Binding } from "../scene/scene.js";
import { colorOf, type Format, type Level, SAMPLES, type Texture } from "../scene/textures.js";
import { call, check, type Handle, obtain, struct } from "./api.js";
import type { Scope } from "./device.js";
import { LAYOUT_GENERAL, vulkanFormat } from "./formats.js";

export const BufferInfo = struct(12, "flags *size usage sharing familyCount *families");
const BufferViewInfo = struct(13, "flags *buffer format *offset *range");
export const BufferAddressInfo = struct(1000244001, "*buffer");
export const AllocateInfo = struct(5, "*size type");
export const AllocateFlagsInfo = struct(1000060000, "flags deviceMask");
const ImageInfo = struct(
  14,
  "flags type format width height depth levels layers samples tiling usage sharing familyCount *families layout",
);
const ImageViewInfo = struct(15, "flags *image type format r g b a aspect firstLevel levels firstLayer layers");
const ImageBarrier = struct(
  45,
  "before after oldLayout newLayout fromFamily toFamily *image aspect firstLevel levels firstLayer layers",
);
const SparseBind = struct(undefined, "*offset *size *memory *memoryOffset flags");
const OpaqueBindInfo = struct(undefined, "*image count *binds");
const BindSparseInfo = struct(
  7,
  "waitCount *waits bufferCount *buffers opaqueCount *opaque imageCount *images signalCount *signals",
);
export const MemoryBarrier = struct(46, "before after");
const BufferImageCopy = struct(
  undefined,
  "*offset rowLength imageHeight aspect level firstLayer layers x y z width height depth",
);
const SamplerInfo = struct(
  31,
  "flags magFilter minFilter mipmapMode u v w .bias anisotropy .maxAnisotropy compare compareOp .minLod .maxLod border unnormalized",
);

/** Transfers, texel, uniform, storage and vertex buffers, and device addresses. */
const EVERY_BUFFER_USAGE = 0x200bf;
const ImageUsage = { transfer: 3, sampled: 4, storage: 8, color: 16, depth: 32, input: 128 } as const;
const ALLOCATE_DEVICE_ADDRESS = 2;
const SPARSE_RESIDENCY = 3;
const CUBE_COMPATIBLE = 16;
const ALL_COMMANDS = 0x10000;
const READ_AND_WRITE = 0x18000;
const LESS_OR_EQUAL = 3;
/** `VkImageType`, then `VkImageViewType` without and with layers. */
const IMAGE_TYPES: Record<string, readonly number[] | undefined> = {
  "1D": [0, 0, 4],
  "3D": [2, 2, 2],
  Cube: [1, 3, 6],
};
const IMAGE_TYPE_2D = [1, 1, 5];

interface MappedBuffer {
  readonly handle: Handle;
  readonly mapped: Uint8Array;
}

interface ImageShape extends Omit<Texture, "type"> {
  readonly type: Pick<Texture["type"], "dim" | "arrayed" | "multisampled">;
}

/** Puts a scene's memory on the device, recording the uploads into a command buffer, and brings it back. */
export class Resources {
  private readonly buffers = new Map<Memory, MappedBuffer>();
  private readonly downloads = new Map<Memory, () => void>();

  constructor(
    private readonly scope: Scope,
    private readonly commands: Handle,
    /** The shader asks about residency, which lavapipe can answer only of images that were made sparse. */
    private readonly sparse: boolean,
  ) {}

  /** Makes everything before visible to everything after. */
  barrier(imageBarrier?: Uint8Array): void {
    const all = MemoryBarrier({ before: READ_AND_WRITE, after: READ_AND_WRITE });
    const images = imageBarrier ? [1, imageBarrier] : [0, 0];
    call("CmdPipelineBarrier", this.commands, ALL_COMMANDS, ALL_COMMANDS, 0, 1, all, 0, 0, ...images);
  }

  /** The buffer that holds a piece of memory, or that stages it if it is an image's. */
  buffer(memory: Memory): MappedBuffer {
    const known = this.buffers.get(memory);
    if (known) return known;
    const size = memory.bytes.length;
    const handle = this.scope.create("Buffer", BufferInfo({ size, usage: EVERY_BUFFER_USAGE }));
    const address = obtain("MapMemory", this.scope.device.handle, this.bind("Buffer", handle), 0, size, 0);
    const buffer = { handle, mapped: new Uint8Array(koffi.view(address, size)) };
    this.buffers.set(memory, buffer);
    buffer.mapped.set(this.withAddresses(memory));
    return buffer;
  }

  withAddresses(memory: Memory): Uint8Array {
    return withAddresses(memory, (target) =>
      call(
        "GetBufferDeviceAddress",
        this.scope.device.handle,
        BufferAddressInfo({ buffer: this.buffer(target).handle }),
      ),
    );
  }

  texelBufferView({ levels: [{ texels }], format }: Texture): Handle {
    const info = { buffer: this.buffer(texels).handle, format: vulkanFormat(format), range: texels.bytes.length };
    return this.scope.create("BufferView", BufferViewInfo(info));
  }

  sampler({ compares, textures }: Binding): Handle {
    const filter = textures[0]?.format.channel.kind.endsWith("int") ? 0 : 1;
    const info = { magFilter: filter, minFilter: filter, compare: +compares, compareOp: LESS_OR_EQUAL, maxLod: 1000 };
    return this.scope.create("Sampler", SamplerInfo(info));
  }

  textureView(texture: Texture): Handle {
    const { dim, storage } = texture.type;
    const usage = dim === "SubpassData" ? ImageUsage.input : storage ? ImageUsage.storage : ImageUsage.sampled;
    return this.imageView(texture, usage);
  }

  attachmentView(format: Format, level: Level): Handle {
    const type = { dim: "2D", arrayed: false, multisampled: false };
    return this.imageView(
      { type, format, layers: 1, levels: [level] },
      format.depth ? ImageUsage.depth : ImageUsage.color,
    );
  }

  /** Records the copy that brings an image's texels back into their buffer. Other memory needs none. */
  download(memory: Memory): void {
    this.downloads.get(memory)?.();
  }

  private imageView({ type, format, layers, levels }: ImageShape, usage: number): Handle {
    const { commands, scope } = this;
    const [imageType, ...viewTypes] = IMAGE_TYPES[type.dim] ?? IMAGE_TYPE_2D;
    const [width, height, depth] = levels[0].size;
    const aspect = format.depth ? 2 : 1;
    const shape = { format: vulkanFormat(format), levels: levels.length, layers };
    const sparse = this.sparse && usage === ImageUsage.sampled && type.dim !== "1D" && !type.multisampled;
    const info = ImageInfo({
      ...shape,
      flags: (type.dim === "Cube" ? CUBE_COMPATIBLE : 0) | (sparse ? SPARSE_RESIDENCY : 0),
      type: imageType,
      width,
      height,
      depth,
      samples: type.multisampled ? SAMPLES : 1,
      usage: usage | ImageUsage.transfer,
    });
    const image = scope.create("Image", info);
    this.bind("Image", image, sparse);
    this.barrier(ImageBarrier({ ...shape, after: READ_AND_WRITE, newLayout: LAYOUT_GENERAL, image, aspect }));
    levels.forEach(({ size, texels }, level) => {
      const { handle } = this.buffer(texels);
      if (type.multisampled) {
        const value = (format.channel.kind.endsWith("int") ? Int32Array : Float32Array).from(colorOf(texels));
        call("CmdClearColorImage", commands, image, LAYOUT_GENERAL, value, 1, Uint32Array.of(aspect, 0, 1, 0, layers));
        return;
      }
      const region = BufferImageCopy({ aspect, level, layers, width: size[0], height: size[1], depth: size[2] });
      call("CmdCopyBufferToImage", commands, handle, image, LAYOUT_GENERAL, 1, region);
      this.downloads.set(texels, () =>
        call("CmdCopyImageToBuffer", commands, image, LAYOUT_GENERAL, handle, 1, region),
      );
    });
    return scope.create("ImageView", ImageViewInfo({ ...shape, image, type: viewTypes[+type.arrayed], aspect }));
  }

  /** Lavapipe's only memory type is visible to the host and coherent. */
  private bind(kind: "Buffer" | "Image", handle: Handle, sparse = false): Handle {
    const { handle: device, queue } = this.scope.device;
    const requirements = new BigUint64Array(3);
    call(`Get${kind}MemoryRequirements`, device, handle, requirements);
    const info = AllocateInfo({ pNext: AllocateFlagsInfo({ flags: ALLOCATE_DEVICE_ADDRESS }), size: requirements[0] });
    const memory = this.scope.own("FreeMemory", obtain("AllocateMemory", device, info, 0));
    if (sparse) {
      const whole = OpaqueBindInfo({ image: handle, count: 1, binds: SparseBind({ size: requirements[0], memory }) });
      check("QueueBindSparse", queue, 1, BindSparseInfo({ opaqueCount: 1, opaque: whole }), 0);
      check("QueueWaitIdle", queue);
    } else check(`Bind${kind}Memory`, device, handle, memory, 0);
    return memory;
  }
}
