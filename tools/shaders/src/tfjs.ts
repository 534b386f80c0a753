// TensorFlow.js writes a WGSL kernel for each operation, data type and shape that a model uses. This collects a few hundred,
// by running its operations on a device that does nothing but keep the code.
import { createRequire } from "node:module";

export interface WgslModule {
  readonly name: string;
  readonly code: string;
}

/** The package's own declarations would bring a second, older set of WebGPU's global types. */
type Operations = Record<string, (...operands: unknown[]) => unknown>;

interface Tensorflow {
  env(): { set(flag: string, value: boolean): void };
  registerBackend(name: string, make: () => unknown, priority: number): void;
  removeBackend(name: string): void;
  engine(): { runKernel(name: string, inputs: object, attributes: object): unknown };
  tensor(values: Float32Array | Int32Array | Uint8Array, shape: readonly number[], type: string): unknown;
  readonly fused: Operations;
  readonly image: Operations;
  readonly spectral: Operations;
}

const UNARY =
  `abs acos acosh asin asinh atan atanh ceil cos cosh elu erf exp expm1 floor isFinite isInf isNaN leakyRelu log log1p neg
  reciprocal relu relu6 round rsqrt selu sigmoid sign sin sinh softplus sqrt square step tan tanh`.split(/\s+/);
const BINARY =
  `add atan2 div equal floorDiv greater greaterEqual less lessEqual maximum minimum mod mul notEqual pow prelu
  squaredDifference sub`.split(/\s+/);
const REDUCTIONS = ["argMax", "argMin", "cumprod", "cumsum", "max", "mean", "min", "prod", "sum"];
const ACTIVATIONS = ["linear", "relu", "relu6", "elu", "prelu", "leakyrelu", "sigmoid"];

/** Shapes pick the kernel: vectorised or not, broadcast through shared memory or not, and the kind of tiling. */
function runOperations(tf: Tensorflow & Operations): void {
  const count = (shape: number[]): number => shape.reduce((product, length) => product * length, 1);
  const floats = (...shape: number[]): unknown => tf.tensor(new Float32Array(count(shape)), shape, "float32");
  const ints = (...shape: number[]): unknown => tf.tensor(new Int32Array(count(shape)), shape, "int32");
  const bools = (...shape: number[]): unknown => tf.tensor(new Uint8Array(count(shape)), shape, "bool");
  // The kernels for training have no functions of their own.
  const kernel = (name: string, inputs: object, attributes: object): unknown =>
    tf.engine().runKernel(name, inputs, attributes);

  for (const name of UNARY) tf[name](floats(5, 7));
  for (const name of BINARY) {
    tf[name](floats(8, 8), floats(8, 8));
    tf[name](floats(3, 5, 7), floats(3, 1, 7));
    tf[name](floats(9, 7), floats(7));
  }
  for (const name of ["add", "floorDiv", "mod", "mul", "pow"]) tf[name](ints(4, 8), ints(4, 8));
  for (const name of ["logicalAnd", "logicalOr"]) tf[name](bools(4, 8), bools(4, 8));
  for (const name of REDUCTIONS) {
    tf[name](floats(4, 600), 1);
    tf[name](floats(3, 5, 7), 2);
  }
  for (const name of ["all", "any"]) tf[name](bools(4, 9), 1);

  const products = [
    [64, 64, 64],
    [65, 67, 69],
    [1, 64, 64],
    [8, 512, 1024],
    [4, 2048, 8],
    [512, 32, 512],
    [513, 33, 515],
  ];
  for (const [rows, inner, columns] of products) {
    tf.matMul(floats(rows, inner), floats(inner, columns));
    tf.matMul(floats(inner, rows), floats(inner, columns), true, false);
    tf.matMul(floats(rows, inner), floats(columns, inner), false, true);
  }
  for (const activation of ACTIVATIONS) {
    for (const depth of [3, 8]) {
      const fused = { activation, bias: floats(depth), preluActivationWeights: floats(depth), leakyreluAlpha: 0.2 };
      const window = { ...fused, x: floats(1, 16, 16, depth), strides: 1, pad: "same" };
      tf.fused.matMul({ ...fused, a: floats(512, 32), b: floats(32, depth) });
      tf.fused.conv2d({ ...window, filter: floats(3, 3, depth, depth) });
      tf.fused.depthwiseConv2d({ ...window, filter: floats(3, 3, depth, 1) });
    }
  }
  for (const depth of [3, 4, 32]) {
    const picture = floats(1, 16, 16, depth);
    for (const strides of [1, 2]) {
      const filter = floats(3, 3, depth, 8);
      const dy = tf.conv2d(picture, filter, strides, "same");
      const window = { strides, pad: "same", dataFormat: "NHWC" };
      kernel("Conv2DBackpropFilter", { x: picture, dy }, { ...window, filterShape: [3, 3, depth, 8] });
      kernel("Conv2DBackpropInput", { dy, filter }, { ...window, inputShape: [1, 16, 16, depth] });
      tf.depthwiseConv2d(picture, floats(5, 5, depth, 2), strides, "valid");
    }
    tf.conv2d(floats(1, depth, 16, 16), floats(3, 3, depth, 8), 1, "same", "NCHW");
  }

  const picture = floats(2, 8, 8, 4);
  const volume = floats(1, 6, 6, 6, 2);
  const cube = floats(2, 2, 2, 2, 3);
  tf.conv3dTranspose(tf.conv3d(volume, cube, 1, "same"), cube, [1, 6, 6, 6, 2], 1, "same");
  const dilation = { x: picture, filter: floats(3, 3, 4), dy: tf.dilation2d(picture, floats(3, 3, 4), 1, "same") };
  for (const name of ["Dilation2DBackpropInput", "Dilation2DBackpropFilter"])
    kernel(name, dilation, { strides: 1, pad: "same", dilations: [1, 1] });
  for (const [name, gradient] of Object.entries({ maxPool: "MaxPoolGrad", avgPool: "AvgPoolGrad" })) {
    const output = tf[name](picture, 3, 2, "same");
    kernel(gradient, { dy: output, input: picture, output }, { filterSize: 3, strides: 2, pad: "same" });
    tf[`${name}3d`](volume, 2, 2, "valid");
    tf[name](picture, 1, 2, "same");
  }
  for (const name of ["Bilinear", "NearestNeighbor"]) {
    for (const centred of [false, true]) {
      const dy = tf.image[`resize${name}`](picture, [12, 12], false, centred);
      kernel(`Resize${name}Grad`, { images: picture, dy }, { alignCorners: false });
    }
  }
  for (const method of ["bilinear", "nearest"]) {
    tf.image.cropAndResize(picture, floats(3, 4), ints(3), [4, 4], method);
    tf.image.transform(picture, floats(2, 8), method, "reflect");
  }
  const y = tf.localResponseNormalization(picture, 2);
  kernel("LRNGrad", { x: picture, y, dy: y }, { depthRadius: 2, bias: 1, alpha: 1, beta: 0.5 });
  tf.localResponseNormalization(picture, 20);
  tf.maxPoolWithArgmax(picture, 2, 2, "valid");
  tf.batchNorm(picture, floats(4), floats(4), floats(4), floats(4));
  tf.depthToSpace(picture, 2);
  tf.image.flipLeftRight(picture);
  tf.image.rotateWithOffset(picture, 1);

  for (let rank = 1; rank <= 6; rank++) {
    const shape = [3, 4, 5, 2, 3, 2].slice(0, rank);
    const each = <Value>(value: Value): Value[] => shape.map(() => value);
    const x = floats(...shape);
    tf.transpose(x);
    tf.slice(x, each(1), each(1));
    tf.pad(x, each([1, 2]));
    if (rank > 4) continue;
    tf.mirrorPad(x, each([1, 1]), rank % 2 ? "reflect" : "symmetric");
    tf.stridedSlice(x, each(0), shape, each(2));
    tf.tile(x, each(2));
    tf.reverse(x);
    tf.gather(x, ints(2), rank - 1);
    tf.where(bools(...shape), x, x);
    tf.concat(Array(rank + 1).fill(x), rank - 1);
    tf.addN(Array(rank + 1).fill(x));
  }
  for (const values of [floats(4, 5), ints(4, 5)]) {
    tf.scatterND(ints(4, 1), values, [8, 5]);
    tf.gatherND(values, ints(3, 2));
    tf.unsortedSegmentSum(values, ints(4), 2);
  }
  tf.softmax(floats(4, 100));
  tf.multinomial(floats(2, 10), 4, 1);
  tf.topk(floats(2, 256), 16);
  tf.oneHot(ints(6), 4);
  tf.diag(floats(6));
  tf.clipByValue(floats(8), 0, 1);
  tf.clipByValue(floats(7), 0, 1);
  tf.searchSorted(floats(2, 8), floats(2, 3), "left");
  tf.bincount(ints(9), floats(9), 4);
  tf.denseBincount(ints(3, 9), floats(0), 4, true);
  tf.cast(floats(9), "int32");
  tf.abs(tf.spectral.fft(tf.complex(floats(2, 8), floats(2, 8))));
}

/** Answers every call with itself, and so stands for queues, encoders and pipelines alike. */
function inertObject(): unknown {
  const inert: unknown = new Proxy(() => {}, { get: () => inert, apply: () => inert });
  return inert;
}

class StandInBuffer {
  readonly mapState = "mapped";
  constructor(
    readonly size: number,
    readonly usage: number,
  ) {}
  getMappedRange(): ArrayBuffer {
    return new ArrayBuffer(this.size);
  }
  unmap(): void {}
  destroy(): void {}
}

function standInDevice(keep: (label: string, code: string) => void): unknown {
  const inert = inertObject();
  const device: Record<string | symbol, unknown> = {
    features: new Set(),
    limits: { maxComputeWorkgroupsPerDimension: 65535, maxStorageBuffersPerShaderStage: 8 },
    createShaderModule: ({ label, code }: { label: string; code: string }) => keep(label, code),
    createBuffer: ({ size, usage }: StandInBuffer) => new StandInBuffer(size, usage),
  };
  return new Proxy(device, { get: (known, key) => known[key] ?? inert });
}

/** Runs `body` with the globals that the package takes a browser to have. */
function withBrowserGlobals(body: () => void): void {
  const globals = {
    navigator: { gpu: {}, userAgent: "" },
    GPUBufferUsage: { MAP_READ: 1, MAP_WRITE: 2, COPY_SRC: 4, COPY_DST: 8, UNIFORM: 64, STORAGE: 128 },
    GPUBuffer: StandInBuffer,
    GPUTexture: class {},
  };
  const before = Object.getOwnPropertyDescriptors(globalThis);
  for (const [name, value] of Object.entries(globals))
    Object.defineProperty(globalThis, name, { value, configurable: true });
  try {
    body();
  } finally {
    for (const name of Object.keys(globals)) {
      if (before[name]) Object.defineProperty(globalThis, name, before[name]);
      else Reflect.deleteProperty(globalThis, name);
    }
  }
}

/** Distinct kernels of npm `@tensorflow/tfjs-backend-webgpu`, always the same and in the same order. Three are invalid WGSL. */
export function tfjsKernels(): WgslModule[] {
  const require = createRequire(import.meta.url);
  const tf: Tensorflow & Operations = require("@tensorflow/tfjs-core");
  const { WebGPUBackend } = require("@tensorflow/tfjs-backend-webgpu");
  const kernels = new Map<string, WgslModule>();
  const device = standInDevice((label, code) => {
    const name = `tfjs/${String(kernels.size).padStart(3, "0")}-${label.replace(/Program$/, "")}.wgsl`;
    if (!kernels.has(code)) kernels.set(code, { name, code });
  });
  withBrowserGlobals(() => {
    // Otherwise it prints advice for Node's users, and works out small tensors on the CPU.
    tf.env().set("IS_TEST", true);
    tf.env().set("WEBGPU_CPU_FORWARD", false);
    tf.registerBackend("webgpu", () => new WebGPUBackend(device), 100);
    runOperations(tf);
    tf.removeBackend("webgpu");
  });
  return [...kernels.values()];
}
