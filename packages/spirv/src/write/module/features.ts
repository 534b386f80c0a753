// The version, capabilities and extensions of the module being written.

import { NirError, type Shader, suggestion } from "@nir/core";
import { Capability } from "../../grammar/enums.js";
import { capabilityName, capabilityNamed, isCommonCapability } from "../../grammar/naming.js";
import { capabilityNeeds, type Needs } from "../../grammar/needs.js";
import { isRayStage } from "../../mapping/rays.js";
import { unsupported } from "../code.js";

/** A version of SPIR-V, or a version of Vulkan, which stands for the newest SPIR-V that it must accept. */
export type TargetEnv = keyof typeof TARGETS;

const TARGETS = {
  "spv1.0": 0,
  "spv1.1": 1,
  "spv1.2": 2,
  "spv1.3": 3,
  "spv1.4": 4,
  "spv1.5": 5,
  "spv1.6": 6,
  "vulkan1.0": 0,
  "vulkan1.1": 3,
  "vulkan1.1spv1.4": 4,
  "vulkan1.2": 5,
  "vulkan1.3": 6,
  "vulkan1.4": 6,
} as const;

function targetVersion(target: string): number {
  if (Object.hasOwn(TARGETS, target)) return TARGETS[target as TargetEnv];
  const names = Object.keys(TARGETS);
  const help = suggestion(String(target), names) || `; use one of ${names.join(", ")}`;
  throw new NirError("usage", `there is no target environment ${JSON.stringify(target)}${help}`);
}

const VERSIONS = ["1.0", "1.1", "1.2", "1.3", "1.4", "1.5", "1.6"];

function ownVersion({ info, stage }: Shader): number {
  const { version } = info.spirv;
  if (version === undefined) return stage === "task" || stage === "mesh" || isRayStage(stage) ? 4 : 3;
  const minor = VERSIONS.indexOf(version);
  if (minor < 0) throw unsupported(`SPIR-V ${JSON.stringify(version)} is not one of 1.0 to 1.6`);
  return minor;
}

const FORERUNNERS: Readonly<Record<number, string | undefined>> = {
  [Capability.RayTracingKHR]: "RayTracingNV",
  [Capability.MeshShadingEXT]: "MeshShadingNV",
};

/** The writer adds these itself, if what needs them is still there. */
const FOR_DEBUGGING = /^SPV_KHR_(non_semantic_info|relaxed_extended_instruction)$/;

const EXT_ADDRESSES = "SPV_EXT_physical_storage_buffer";

/** Whether workgroup sizes differ and some can be specialised. Before Vulkan 1.3, that needs a feature of the device. */
function needsSizeIds(shaders: readonly Shader[]): boolean {
  const sizes = shaders.map(({ info }) => info.workgroupSize).filter((size) => size !== undefined);
  const isOpen = sizes.some((size) => size.some((length) => typeof length !== "number"));
  return isOpen && sizes.some((size) => size.some((length, i) => length !== sizes[0][i]));
}

export class Features {
  /** The minor version. */
  readonly version: number;
  readonly vulkanMemoryModel: boolean;
  /** Every shader was read from SPIR-V, so `declares` tells what its device is known to have. */
  readonly hasSource: boolean;
  readonly capabilities: number[] = [Capability.Shader];
  readonly extensions: string[] = [];
  /** The module holds something whose needs are not known, and so has all that its source declared. */
  keepsDeclared = false;

  constructor(
    private readonly shaders: readonly Shader[],
    target: string | undefined,
  ) {
    let version = 0;
    let vulkanModels = 0;
    this.hasSource = true;
    for (let i = 0; i < shaders.length; i++) {
      const shader = shaders[i];
      const { spirv } = shader.info;
      version = Math.max(version, ownVersion(shader));
      if (spirv.memoryModel === "vulkan") vulkanModels++;
      this.hasSource &&= spirv.version !== undefined;
    }
    if (vulkanModels % shaders.length) throw unsupported("shaders of different memory models cannot share a module");
    if (!this.hasSource && needsSizeIds(shaders)) version = 6;
    this.version = target === undefined ? version : targetVersion(target);
    this.vulkanMemoryModel = vulkanModels > 0;
    if (vulkanModels) this.since(3, "the Vulkan memory model");
    if (vulkanModels) this.require(Capability.VulkanMemoryModel);
    for (let i = 0; i < shaders.length; i++)
      if (shaders[i].info.spirv.capabilities?.every(isCommonCapability) === false) this.keepDeclared();
  }

  keepDeclared(): void {
    if (this.keepsDeclared) return;
    this.keepsDeclared = true;
    for (const shader of this.shaders) {
      const { capabilities = [], extensions = [] } = shader.info.spirv;
      // Many extensions need 1.4, and the grammar does not say which.
      if (this.hasSource) this.since(Math.min(ownVersion(shader), 4), "keeping the extensions of this module");
      for (const name of extensions) if (!FOR_DEBUGGING.test(name)) this.extension(name);
      for (const name of capabilities) {
        const capability = capabilityNamed(name);
        if (capability === undefined) throw unsupported(`there is no capability ${JSON.stringify(name)}`);
        this.require(capability);
      }
    }
  }

  /** Whether the source has a vendor's capability in place of this one, which enables the same enumerants. */
  private hasForerunner(capability: Capability): boolean {
    const name = this.keepsDeclared && FORERUNNERS[capability];
    return !!name && this.declares(name) && !this.declares(capability);
  }

  /** Whether the source declared a capability or an extension. */
  declares(feature: Capability | string): boolean {
    const name = typeof feature === "string" ? feature : capabilityName(feature)!;
    return this.shaders.some(
      ({ info: { spirv } }) => spirv.capabilities?.includes(name) || spirv.extensions?.includes(name),
    );
  }

  has(capability: Capability): boolean {
    return this.capabilities.includes(capability) || this.hasForerunner(capability);
  }

  require(capability: Capability): void {
    if (this.has(capability)) return;
    this.capabilities.push(capability);
    const row = capabilityNeeds(capability);
    if (!row || row[1] <= this.version) return;
    if (row[2]) this.extension(row[2]);
    else this.since(row[1], `the capability ${capabilityName(capability)}`);
  }

  /** Requires one of several capabilities that enable the same thing: one that is there anyway, else the first. */
  requireOneOf(...choices: Capability[]): void {
    if (choices.some((choice) => this.has(choice))) return;
    this.require(choices.find((choice) => this.declares(choice) && this.isAvailable(choice)) ?? choices[0]);
  }

  private isAvailable(capability: Capability): boolean {
    const row = capabilityNeeds(capability);
    return !row || row[1] <= this.version || row[2] !== undefined;
  }

  /** For a capability that compilers leave out and validators do not miss: a program may not have enabled it. */
  requireAsSource(capability: Capability): void {
    if (!this.hasSource || this.declares(capability)) this.require(capability);
  }

  /** Requires what the grammar says that an opcode or an enumerant needs. */
  use(row: Needs | undefined): void {
    if (!row || this.hasForerunner(row[0])) return;
    if (row[0] >= 0) this.require(row[0]);
    if (row[1] <= this.version) return;
    if (row[2]) this.extension(row[2]);
    else if (row[0] < 0) this.since(row[1], "one of its features");
  }

  extension(given: string): void {
    // Only the later of the two extensions lets an address be a pair of words.
    const name = given === EXT_ADDRESSES && !this.declares(given) ? "SPV_KHR_physical_storage_buffer" : given;
    if (!this.extensions.includes(name)) this.extensions.push(name);
  }

  since(version: number, what: string): void {
    if (version > this.version) throw unsupported(`${what} needs SPIR-V 1.${version}, not 1.${this.version}`);
  }
}
