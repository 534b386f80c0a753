// What the benchmarks share with the conformance run.
export { type Cell, percent, printTable } from "./report/table.js";
export { folderCases } from "./sets/folders.js";
export { glslSources } from "./sets/glsl.js";
export { wgslUnder } from "./sets/wgsl.js";
export { wgslMutants } from "./sets/wgsl-mutants.js";
export { decodeModule } from "./spirv/module.js";
export { prefixes, ROOT } from "./toolchain/folders.js";
export { spirvToolsEnvironment } from "./toolchain/install.js";
export { bundleWorker } from "./workers/bundle.js";
