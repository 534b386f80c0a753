export type { SpirvInput } from "./read/module/binary.js";
export { type ReadSpirvOptions, readSpirv, type SpirvModule } from "./read/read-spirv.js";
