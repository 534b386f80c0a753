export type { SpirvInput } from "./read/module/binary.js";
export { type ReadSpirvOptions, readSpirv, readSpirvLean, type SpirvModule } from "./read/read-spirv.js";
export { type TargetEnv, type WriteSpirvOptions, writeSpirv } from "./write/write-spirv.js";
