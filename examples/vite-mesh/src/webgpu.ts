import code, { bindings, entryPoints, reflection, sizeOfScene } from "./lit.wgsl";
import * as scene from "./scene";

// WebGPU's flags, for which TypeScript has no constants.
const BUFFER = { COPY_DST: 0x08, VERTEX: 0x20, UNIFORM: 0x40 };
const TEXTURE = { COPY_DST: 0x02, TEXTURE_BINDING: 0x04, RENDER_ATTACHMENT: 0x10 };

export function startWebgpu(canvas: HTMLCanvasElement, device: GPUDevice): scene.Draw {
  const context = canvas.getContext("webgpu") as GPUCanvasContext;
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format });

  const vertices = device.createBuffer({ size: scene.vertices.byteLength, usage: BUFFER.VERTEX | BUFFER.COPY_DST });
  device.queue.writeBuffer(vertices, 0, scene.vertices);
  const uniforms = device.createBuffer({ size: sizeOfScene(), usage: BUFFER.UNIFORM | BUFFER.COPY_DST });
  const size = [scene.TEXTURE_SIZE, scene.TEXTURE_SIZE];
  const texture = device.createTexture({
    size,
    format: "rgba8unorm",
    usage: TEXTURE.TEXTURE_BINDING | TEXTURE.COPY_DST,
  });
  device.queue.writeTexture({ texture }, scene.texels, { bytesPerRow: 4 * scene.TEXTURE_SIZE }, size);
  const sampler = device.createSampler({
    minFilter: "linear",
    magFilter: "linear",
    addressModeU: "repeat",
    addressModeV: "repeat",
  });
  const depth = device.createTexture({
    size: [canvas.width, canvas.height],
    format: "depth24plus",
    usage: TEXTURE.RENDER_ATTACHMENT,
  });

  const layout = device.createBindGroupLayout({ entries: [...reflection.bindGroups[0]] });
  const group = device.createBindGroup({
    layout,
    entries: [
      { binding: bindings.scene.binding, resource: { buffer: uniforms } },
      { binding: bindings.albedo.binding, resource: texture.createView() },
      { binding: bindings.albedoSampler.binding, resource: sampler },
    ],
  });
  const module = device.createShaderModule({ code });
  const pipeline = device.createRenderPipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    vertex: {
      module,
      entryPoint: entryPoints.place.name,
      buffers: [{ arrayStride: scene.vertexStride, attributes: scene.attributes }],
    },
    fragment: { module, entryPoint: entryPoints.shade.name, targets: [{ format }] },
    primitive: { cullMode: "back" },
    depthStencil: { format: depth.format, depthWriteEnabled: true, depthCompare: "less" },
  });

  return (seconds) => {
    device.queue.writeBuffer(uniforms, 0, scene.uniformsAt(seconds));
    const encoder = device.createCommandEncoder();
    const view = context.getCurrentTexture().createView();
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view, clearValue: [...scene.BACKGROUND], loadOp: "clear", storeOp: "store" }],
      depthStencilAttachment: {
        view: depth.createView(),
        depthClearValue: 1,
        depthLoadOp: "clear",
        depthStoreOp: "discard",
      },
    });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    pass.setVertexBuffer(0, vertices);
    pass.draw(scene.vertexCount);
    pass.end();
    device.queue.submit([encoder.finish()]);
  };
}
