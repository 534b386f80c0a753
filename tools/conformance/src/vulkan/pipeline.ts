import type { Binding, Scene } from "../scene/scene.js";
import { type Format, NotRunnable, SAMPLES } from "../scene/textures.js";
import { concat, type Handle, obtain, pointers, struct } from "./api.js";
import type { Scope } from "./device.js";
import { ALL_STAGES, descriptorCount, descriptorType, LAYOUT_GENERAL, vulkanFormat } from "./formats.js";
import { vertexShader, vertexStride } from "./vertex-stage.js";

export const ShaderModuleInfo = struct(16, "flags *size *code");
const SpecializationEntry = struct(undefined, "id offset *size");
const SpecializationInfo = struct(undefined, "count *entries *size *data");
export const ShaderStageInfo = struct(18, "flags stage *module *name *specialization");
export const SetLayoutBinding = struct(undefined, "binding type count stages *samplers");
export const SetLayoutInfo = struct(32, "flags count *bindings");
export const PipelineLayoutInfo = struct(30, "flags setCount *sets pushRangeCount *pushRanges");
export const ComputePipelineHead = struct(29, "flags");
export const ComputePipelineTail = struct(undefined, "*layout *base baseIndex");
const AttachmentDescription = struct(
  undefined,
  "flags format samples load store stencilLoad stencilStore initial final",
);
const SubpassDescription = struct(
  undefined,
  "flags bindPoint inputCount *inputs colorCount *colors *resolves *depth preserveCount *preserves",
);
const RenderPassInfo = struct(
  38,
  "flags attachmentCount *attachments subpassCount *subpasses dependencyCount *dependencies",
);
const VertexInputState = struct(19, "flags bindingCount *bindings attributeCount *attributes");
const InputAssemblyState = struct(20, "flags topology restart");
const ViewportState = struct(22, "flags viewportCount *viewports scissorCount *scissors");
const RasterizationState = struct(
  23,
  "flags clamp discard polygonMode cull frontFace bias .constant .limit .slope .lineWidth",
);
const MultisampleState = struct(24, "flags samples sampleShading .minShading *mask alphaToCoverage alphaToOne");
const DepthStencilStateHead = struct(25, "flags test write compare boundsTest stencilTest");
const BlendAttachment = struct(undefined, "enable source target op sourceAlpha targetAlpha alphaOp writeMask");
const ColorBlendState = struct(26, "flags logicEnable logicOp count *attachments .r .g .b .a");
const GraphicsPipelineInfo = struct(
  28,
  "flags stageCount *stages *vertexInput *inputAssembly *tessellation *viewport *rasterization *multisample *depthStencil *colorBlend *dynamic *layout *renderPass subpass *base baseIndex",
);

const Stage = { vertex: 1, fragment: 16, compute: 32 } as const;
const ATTACHMENT_UNUSED = 0xffffffff;
const TRIANGLE_LIST = 3;
const COMPARE_ALWAYS = 7;

/** A pipeline, and the objects that running it needs. */
export interface Pipeline {
  readonly handle: Handle;
  readonly layout: Handle;
  readonly setLayouts: readonly Handle[];
  /** Only for a fragment shader. Its attachments are the scene's, then the input attachments. */
  readonly renderPass?: Handle;
}

export function inputAttachments({ bindings }: Scene): Binding[] {
  return bindings.filter(({ inputAttachment }) => inputAttachment !== undefined);
}

function createSetLayouts(scope: Scope, { bindings }: Scene): Handle[] {
  return Array.from({ length: Math.max(-1, ...bindings.map(({ set }) => set)) + 1 }, (_, index) => {
    const entries = bindings
      .filter(({ set }) => set === index)
      .map((entry) =>
        SetLayoutBinding({
          binding: entry.binding,
          type: descriptorType(entry),
          count: descriptorCount(entry),
          stages: Stage.fragment | Stage.compute,
        }),
      );
    return scope.create("DescriptorSetLayout", SetLayoutInfo({ count: entries.length, bindings: concat(entries) }));
  });
}

function specializationOf({ specialization, reflection }: Scene): Uint8Array {
  const constants = reflection.specConstants.filter(({ id }) => specialization.has(id));
  const data = Uint32Array.from(constants.flatMap(({ words }) => [words[0], words[1] ?? 0]));
  const entries = constants.map(({ id, type }, i) => SpecializationEntry({ id, offset: 8 * i, size: type.bits / 8 }));
  return SpecializationInfo({ count: entries.length, entries: concat(entries), size: data.byteLength, data });
}

function colorCount({ attachments }: Scene): number {
  return Math.max(-1, ...attachments.map(({ location }) => location ?? -1)) + 1;
}

function createRenderPass(scope: Scope, scene: Scene): Handle {
  const describe = (format: Format, samples: number): Uint8Array =>
    AttachmentDescription({ format: vulkanFormat(format), samples, initial: LAYOUT_GENERAL, final: LAYOUT_GENERAL });
  const descriptions = scene.attachments.map(({ format }) => describe(format, 1));
  const inputs: number[] = [];
  for (const { inputAttachment = 0, textures } of inputAttachments(scene)) {
    textures.forEach(({ format, type }, element) => {
      inputs[inputAttachment + element] = descriptions.push(describe(format, type.multisampled ? SAMPLES : 1)) - 1;
    });
  }
  const references = (indices: readonly (number | undefined)[]): Uint32Array =>
    Uint32Array.from([...indices].flatMap((index = -1) => [index < 0 ? ATTACHMENT_UNUSED : index, LAYOUT_GENERAL]));
  const indexAt = (at: number | undefined): number => scene.attachments.findIndex(({ location }) => location === at);
  const subpasses = SubpassDescription({
    inputCount: inputs.length,
    inputs: references(inputs),
    colorCount: colorCount(scene),
    colors: references(Array.from({ length: colorCount(scene) }, (_, location) => indexAt(location))),
    depth: references([indexAt(undefined)]),
  });
  const attachments = concat(descriptions);
  return scope.create(
    "RenderPass",
    RenderPassInfo({ attachmentCount: descriptions.length, attachments, subpassCount: 1, subpasses }),
  );
}

function fixedFunctionState(scene: Scene): Parameters<typeof GraphicsPipelineInfo>[0] {
  const { frame } = scene;
  const attributes = ["float" as const, ...scene.varyings.map(({ kind }) => kind)].map((kind, i) => [
    i,
    0,
    vulkanFormat({ channels: 4, channel: { kind, bits: 32 } }),
    16 * i,
  ]);
  const blends = Array.from({ length: colorCount(scene) }, () => BlendAttachment({ writeMask: 15 }));
  return {
    vertexInput: VertexInputState({
      bindingCount: 1,
      bindings: Uint32Array.of(0, vertexStride(scene), 0),
      attributeCount: attributes.length,
      attributes: Uint32Array.from(attributes.flat()),
    }),
    inputAssembly: InputAssemblyState({ topology: TRIANGLE_LIST }),
    viewport: ViewportState({
      viewportCount: 1,
      viewports: Float32Array.of(0, 0, frame, frame, 0, 1),
      scissorCount: 1,
      scissors: Uint32Array.of(0, 0, frame, frame),
    }),
    rasterization: RasterizationState({ lineWidth: 1 }),
    multisample: MultisampleState({ samples: 1 }),
    depthStencil: concat([DepthStencilStateHead({ test: 1, write: 1, compare: COMPARE_ALWAYS }), new Uint8Array(64)]),
    colorBlend: ColorBlendState({ count: blends.length, attachments: concat(blends) }),
  };
}

/** Compiles `module` for a scene. The pipeline also serves any other scene of the shader with that specialisation. */
export function createPipeline(scope: Scope, scene: Scene, module: Uint8Array, flags = 0): Pipeline {
  const missing = scope.device.lacks(scene.reflection.capabilities);
  if (missing) throw new NotRunnable(`the driver lacks ${missing}`);
  const setLayouts = createSetLayouts(scope, scene);
  const layoutInfo = PipelineLayoutInfo({
    setCount: setLayouts.length,
    sets: pointers(setLayouts),
    pushRangeCount: scene.pushConstants ? 1 : 0,
    pushRanges: Uint32Array.of(ALL_STAGES, 0, scene.pushConstants?.bytes.length ?? 0),
  });
  const layout = scope.create("PipelineLayout", layoutInfo);
  const stageOf = (stage: number, code: Uint8Array, name: string): Uint8Array => {
    const handle = scope.create("ShaderModule", ShaderModuleInfo({ size: code.length, code: new Uint8Array(code) }));
    return ShaderStageInfo({ stage, module: handle, name, specialization: specializationOf(scene) });
  };
  const compile = (kind: string, info: Uint8Array): Handle =>
    scope.own("DestroyPipeline", obtain(`Create${kind}Pipelines`, scope.device.handle, 0, 1, info, 0));

  const { model, name } = scene.entryPoint;
  if (model === "GLCompute") {
    const parts = [
      ComputePipelineHead({ flags }),
      stageOf(Stage.compute, module, name),
      ComputePipelineTail({ layout }),
    ];
    return { handle: compile("Compute", concat(parts)), layout, setLayouts };
  }
  const renderPass = createRenderPass(scope, scene);
  const stages = concat([stageOf(Stage.vertex, vertexShader(scene), "main"), stageOf(Stage.fragment, module, name)]);
  const info = GraphicsPipelineInfo({ ...fixedFunctionState(scene), flags, stageCount: 2, stages, layout, renderPass });
  return { handle: compile("Graphics", info), layout, setLayouts, renderPass };
}
