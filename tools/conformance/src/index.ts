// What the benchmarks share with the conformance run.
export { type Cell, percent, printTable } from "./report/table.js";
export { folderCases } from "./sets/folders.js";
export { glslSources } from "./sets/glsl.js";
export { ROOT } from "./toolchain/folders.js";
export { spirvToolsEnvironment } from "./toolchain/install.js";
export { wgslUnder } from "./wgsl-source/folders.js";
export { bundleWorker } from "./workers/bundle.js";
