import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** The checkout. Bundled workers are told it, since they run from another folder. */
export const ROOT: string = process.env.NIR_ROOT ?? fileURLToPath(new URL("../../../..", import.meta.url));

/** An ignored folder for what can be made again. */
export const CACHE: string = join(ROOT, ".cache");

const toolchain = resolve(process.env.NIR_TOOLCHAIN ?? join(CACHE, "toolchain"));

/** Where each outside tool is installed. SPIRV-Tools stands apart because glslang and lavapipe pin an older one. */
export const prefixes = {
  spirvTools: join(toolchain, "spirv-tools"),
  vulkan: join(toolchain, "vulkan"),
  radv: join(toolchain, "radv"),
} as const;
