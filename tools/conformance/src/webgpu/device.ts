import { NotRunnable } from "../scene/textures.js";

/** The scenes' textures need these, whatever the shader. */
const SCENE_FEATURES = ["float32-filterable"];

/** Dawn shuts down when its instance is collected. */
const instances = new Map<string, GPU>();
const devices = new Map<string, GPUDevice>();

async function adapterOf(backend: "vulkan" | "null"): Promise<GPUAdapter> {
  if (!instances.has(backend)) {
    const { create, globals } = await import("webgpu");
    Object.assign(globalThis, globals);
    instances.set(backend, create([`backend=${backend}`]));
  }
  const adapter = await instances.get(backend)!.requestAdapter();
  if (!adapter) throw new Error("Dawn finds no adapter");
  return adapter;
}

function limitsOf(adapter: GPUAdapter): Record<string, number> {
  const limits: Record<string, number> = {};
  for (const name in adapter.limits) {
    const value = adapter.limits[name as keyof GPUSupportedLimits];
    if (typeof value === "number") limits[name] = value;
  }
  return limits;
}

/** A Dawn device with every feature, which validates but runs nothing, and so makes pipelines quickly. */
export async function validatingDevice(): Promise<GPUDevice> {
  const adapter = await adapterOf("null");
  const requiredFeatures = [...adapter.features] as GPUFeatureName[];
  return adapter.requestDevice({ requiredFeatures, requiredLimits: limitsOf(adapter) });
}

/** Dawn prints its warnings, and this directive turns off by far the commonest. */
export const QUIET = "diagnostic(off, chromium.unreachable_code);";

/** A function that gives Dawn's first error in a module. */
export async function dawnJudge(): Promise<(code: string) => Promise<string | undefined>> {
  const device = await validatingDevice();
  return async (code) => {
    device.pushErrorScope("validation");
    device.createShaderModule({ code: `${QUIET} ${code}` });
    return (await device.popErrorScope())?.message.split("\n")[0];
  };
}

/** A Dawn device on lavapipe with the adapter's full limits, but no optional feature beyond those asked for. */
export async function webgpuDevice(features: readonly string[]): Promise<GPUDevice> {
  const key = features.toSorted().join();
  const known = devices.get(key);
  if (known) return known;
  const adapter = await adapterOf("vulkan");
  const missing = features.find((feature) => !adapter.features.has(feature));
  if (missing) throw new NotRunnable(`the adapter lacks ${missing}`);
  const requiredFeatures = [...new Set([...features, ...SCENE_FEATURES])] as GPUFeatureName[];
  const device = await adapter.requestDevice({ requiredFeatures, requiredLimits: limitsOf(adapter) });
  devices.set(key, device);
  return device;
}

/** Dawn found something invalid. */
export class Rejection extends Error {}

/** Runs `body`, and throws the first validation error that it caused. */
export async function validated<Result>(device: GPUDevice, body: () => Result): Promise<Result> {
  device.pushErrorScope("validation");
  device.pushErrorScope("internal");
  let result: Result;
  let errors: (GPUError | null)[];
  try {
    result = body();
  } finally {
    errors = [await device.popErrorScope(), await device.popErrorScope()];
  }
  const error = errors.find((found) => found !== null);
  if (error) throw new Rejection(error.message);
  return result;
}

/** Compiles a module, and throws at any message about it, since a browser shows a warning in its user's console. */
export async function compileCleanly(device: GPUDevice, code: string): Promise<void> {
  const module = await validated(device, () => device.createShaderModule({ code }));
  const [first] = (await module.getCompilationInfo()).messages;
  if (first) throw new Rejection(`${first.type} on line ${first.lineNum}: ${first.message}`);
}
