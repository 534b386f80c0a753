import { viewOf } from "../scene/memory.js";
import { type Argument, call, check, concat, type Handle, obtain, pointers, stringIn, struct } from "./api.js";

const ApplicationInfo = struct(0, "*name version *engine engineVersion apiVersion");
const InstanceCreateInfo = struct(1, "flags *application layerCount *layers extensionCount *extensions");
const DeviceQueueCreateInfo = struct(2, "flags family count *priorities");
const DeviceCreateInfo = struct(3, "flags queueCount *queues layerCount *layers extensionCount *extensions *features");

const VULKAN_1_3 = (1 << 22) | (3 << 12);
const EXTENSION_PROPERTIES_SIZE = 260;

/** The structure types of `VkPhysicalDeviceFeatures2` and of the Vulkan 1.1, 1.2 and 1.3 features. */
const CORE_FEATURES = [1000059000, 49, 51, 53];

/** Extensions that are enabled where the driver has them, with the structure type of their features. */
const EXTENSION_FEATURES: Record<string, number> = {
  VK_EXT_robustness2: 1000286000,
  VK_EXT_shader_atomic_float: 1000260000,
  VK_EXT_fragment_shader_interlock: 1000251000,
  VK_EXT_fragment_density_map: 1000218000,
  VK_KHR_compute_shader_derivatives: 1000201000,
  VK_KHR_fragment_shader_barycentric: 1000203000,
  VK_KHR_fragment_shading_rate: 1000226003,
  VK_KHR_pipeline_executable_properties: 1000269000,
  VK_KHR_shader_maximal_reconvergence: 1000434000,
  VK_KHR_shader_quad_control: 1000235000,
  VK_KHR_shader_subgroup_rotate: 1000416000,
};

/** Capabilities that crash or mislead a driver without their extension. */
const CAPABILITY_EXTENSIONS: Record<string, string | undefined> = {
  FragmentBarycentricKHR: "VK_KHR_fragment_shader_barycentric",
  FragmentShadingRateKHR: "VK_KHR_fragment_shading_rate",
  FragmentDensityEXT: "VK_EXT_fragment_density_map",
  RayQueryKHR: "VK_KHR_ray_query",
  RayTracingKHR: "VK_KHR_ray_tracing_pipeline",
  QuadControlKHR: "VK_KHR_shader_quad_control",
  ComputeDerivativeGroupQuadsKHR: "VK_KHR_compute_shader_derivatives",
  ComputeDerivativeGroupLinearKHR: "VK_KHR_compute_shader_derivatives",
};

/** The one device of the driver that the environment names, with all that it can do turned on. */
export class Device {
  readonly handle: Handle;
  readonly queue: Handle;
  private readonly extensions: string[];

  /** Without `robust`, accesses out of bounds are left unchecked, as in a shipped game. `more` adds extensions. */
  constructor(robust: boolean, more: Readonly<Record<string, number>> = {}) {
    const wanted = { ...EXTENSION_FEATURES, ...more };
    const application = ApplicationInfo({ apiVersion: VULKAN_1_3 });
    const instance = obtain("CreateInstance", InstanceCreateInfo({ application }), 0);
    const physical = obtain("EnumeratePhysicalDevices", instance, Uint32Array.of(1));
    const count = new Uint32Array(1);
    check("EnumerateDeviceExtensionProperties", physical, 0, count, 0);
    const properties = new Uint8Array(count[0] * EXTENSION_PROPERTIES_SIZE);
    check("EnumerateDeviceExtensionProperties", physical, 0, count, properties);
    this.extensions = Array.from({ length: count[0] }, (_, i) => stringIn(properties, i * EXTENSION_PROPERTIES_SIZE))
      .filter((name) => name in wanted)
      .filter((name) => robust || !name.includes("robustness"));

    // A feature structure is a row of booleans, so the driver can fill each in and take it back unread.
    const features = [...CORE_FEATURES, ...this.extensions.map((name) => wanted[name])].reduceRight(
      (pNext: Uint8Array | undefined, sType) => concat([struct(sType, "first")({ pNext }), new Uint8Array(256)]),
      undefined,
    ) as Uint8Array;
    call("GetPhysicalDeviceFeatures2", physical, features);
    viewOf(features).setUint32(16, Number(robust), true);

    const info = DeviceCreateInfo({
      pNext: features,
      queueCount: 1,
      queues: DeviceQueueCreateInfo({ count: 1, priorities: Float32Array.of(1) }),
      extensionCount: this.extensions.length,
      extensions: pointers(this.extensions),
    });
    this.handle = obtain("CreateDevice", physical, info, 0);
    const queue = new BigUint64Array(1);
    call("GetDeviceQueue", this.handle, 0, 0, queue);
    this.queue = queue[0];
  }

  /** The first of `capabilities` that the driver is known to lack. */
  lacks(capabilities: Iterable<string>): string | undefined {
    return [...capabilities].find((name) => {
      const extension = CAPABILITY_EXTENSIONS[name];
      return extension !== undefined && !this.extensions.includes(extension);
    });
  }
}

/** Owns Vulkan objects, and destroys them together. */
export class Scope {
  private readonly objects: [destructor: string, handle: Handle][] = [];

  constructor(readonly device: Device) {}

  /** Calls `vkCreate` + `kind`. */
  create(kind: string, info: Argument): Handle {
    return this.own(`Destroy${kind}`, obtain(`Create${kind}`, this.device.handle, info, 0));
  }

  own(destructor: string, handle: Handle): Handle {
    this.objects.push([destructor, handle]);
    return handle;
  }

  close(): void {
    for (const [destructor, handle] of this.objects.splice(0).reverse())
      call(destructor, this.device.handle, handle, 0);
  }
}
