import { type Binding, outputsOf, type Results, type Scene } from "../scene/scene.js";
import type { Texture } from "../scene/textures.js";
import { call, check, concat, type Handle, obtain, pointers, struct } from "./api.js";
import { type Device, Scope } from "./device.js";
import { ALL_STAGES, descriptorCount, descriptorType, LAYOUT_GENERAL } from "./formats.js";
import { inputAttachments, type Pipeline } from "./pipeline.js";
import { Resources } from "./resources.js";
import { vertexData } from "./vertex-stage.js";

export const CommandPoolInfo = struct(39, "flags family");
export const CommandBufferInfo = struct(40, "*pool level count");
export const CommandBufferBeginInfo = struct(42, "flags *inheritance");
export const DescriptorPoolInfo = struct(33, "flags maxSets sizeCount *sizes");
export const DescriptorSetInfo = struct(34, "*pool count *layouts");
export const WriteDescriptorSet = struct(35, "*set binding element count type *images *buffers *texelViews");
const DescriptorImageInfo = struct(undefined, "*sampler *view layout");
export const DescriptorBufferInfo = struct(undefined, "*buffer *offset *range");
const FramebufferInfo = struct(37, "flags *renderPass count *views width height layers");
const RenderPassBeginInfo = struct(43, "*renderPass *framebuffer x y width height clearCount *clears");
export const SubmitInfo = struct(4, "waitCount *waits *waitStages count *commands signalCount *signals");

/** The commands and objects of one run. */
class Recording {
  readonly commands: Handle;
  readonly resources: Resources;
  private readonly views = new Map<Texture, Handle>();

  constructor(
    private readonly scope: Scope,
    private readonly pipeline: Pipeline,
    private readonly scene: Scene,
  ) {
    const pool = scope.create("CommandPool", CommandPoolInfo());
    this.commands = obtain("AllocateCommandBuffers", scope.device.handle, CommandBufferInfo({ pool, count: 1 }));
    check("BeginCommandBuffer", this.commands, CommandBufferBeginInfo());
    this.resources = new Resources(scope, this.commands, scene.reflection.capabilities.has("SparseResidency"));
  }

  bind(): void {
    const { commands, scope } = this;
    const { bindings, pushConstants } = this.scene;
    const { handle, layout, setLayouts, renderPass } = this.pipeline;
    const bindPoint = renderPass ? 0 : 1;
    call("CmdBindPipeline", commands, bindPoint, handle);
    if (pushConstants) {
      const bytes = this.resources.withAddresses(pushConstants);
      call("CmdPushConstants", commands, layout, ALL_STAGES, 0, bytes.length, bytes);
    }
    if (bindings.length === 0) return;
    const sizes = Uint32Array.from(bindings.flatMap((binding) => [descriptorType(binding), descriptorCount(binding)]));
    const poolInfo = DescriptorPoolInfo({ maxSets: setLayouts.length, sizeCount: bindings.length, sizes });
    const pool = scope.create("DescriptorPool", poolInfo);
    const sets = new BigUint64Array(setLayouts.length);
    const setInfo = DescriptorSetInfo({ pool, count: sets.length, layouts: pointers(setLayouts) });
    check("AllocateDescriptorSets", scope.device.handle, setInfo, sets);
    const writes = bindings.map((binding) => this.describe(binding, sets[binding.set]));
    call("UpdateDescriptorSets", scope.device.handle, writes.length, concat(writes), 0, 0);
    call("CmdBindDescriptorSets", commands, bindPoint, layout, 0, sets.length, sets, 0, 0);
  }

  dispatch(): void {
    this.resources.barrier();
    call("CmdDispatch", this.commands, ...this.scene.workgroups);
  }

  draw(renderPass: Handle): void {
    const { commands, resources, scene } = this;
    const { frame } = scene;
    const views = [
      ...scene.attachments.map(({ format, texels }) =>
        resources.attachmentView(format, { size: [frame, frame, 1], texels }),
      ),
      ...inputAttachments(scene).flatMap(({ textures }) => textures.map((texture) => this.views.get(texture) ?? 0n)),
    ];
    const area = { renderPass, width: frame, height: frame };
    const framebufferInfo = FramebufferInfo({ ...area, count: views.length, views: pointers(views), layers: 1 });
    const framebuffer = this.scope.create("Framebuffer", framebufferInfo);
    const vertices = resources.buffer({ name: "vertices", bytes: vertexData(scene, 1), slots: [], addresses: [] });
    resources.barrier();
    call("CmdBeginRenderPass", commands, RenderPassBeginInfo({ ...area, framebuffer }), 0);
    call("CmdBindVertexBuffers", commands, 0, 1, pointers([vertices.handle]), pointers([0]));
    call("CmdDraw", commands, 3, 1, 0, 0);
    call("CmdEndRenderPass", commands);
  }

  private describe(binding: Binding, set: Handle): Uint8Array {
    const { resources } = this;
    const { buffers, textures, samplers } = binding;
    const count = descriptorCount(binding);
    const write = { set, binding: binding.binding, count, type: descriptorType(binding) };
    if (buffers.length > 0) {
      const infos = buffers.map((memory) =>
        DescriptorBufferInfo({ buffer: resources.buffer(memory).handle, range: memory.bytes.length }),
      );
      return WriteDescriptorSet({ ...write, buffers: concat(infos) });
    }
    if (textures[0]?.type.dim === "Buffer") {
      const texelViews = pointers(textures.map((texture) => resources.texelBufferView(texture)));
      return WriteDescriptorSet({ ...write, texelViews });
    }
    for (const texture of textures) this.views.set(texture, resources.textureView(texture));
    const sampler = samplers > 0 ? resources.sampler(binding) : 0n;
    const infos = Array.from({ length: count }, (_, element) =>
      DescriptorImageInfo({ sampler, view: this.views.get(textures[element] ?? textures[0]), layout: LAYOUT_GENERAL }),
    );
    return WriteDescriptorSet({ ...write, images: concat(infos) });
  }
}

/** Dispatches or draws a scene, and returns the memory that the shader could write. */
export function runPipeline(device: Device, pipeline: Pipeline, scene: Scene): Results {
  const scope = new Scope(device);
  try {
    const recording = new Recording(scope, pipeline, scene);
    const { commands, resources } = recording;
    recording.bind();
    if (pipeline.renderPass) recording.draw(pipeline.renderPass);
    else recording.dispatch();
    resources.barrier();
    const outputs = outputsOf(scene);
    for (const memory of outputs) resources.download(memory);
    check("EndCommandBuffer", commands);
    check("QueueSubmit", device.queue, 1, SubmitInfo({ count: 1, commands: pointers([commands]) }), 0);
    check("QueueWaitIdle", device.queue);
    return new Map(outputs.map((memory) => [memory, { bytes: resources.buffer(memory).mapped.slice() }]));
  } finally {
    scope.close();
  }
}
