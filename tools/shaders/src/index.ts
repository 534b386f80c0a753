export { assembleSpirv } from "./assemble.js";
export { type ExtensionModule, extensionModules } from "./extensions.js";
export { compileGlsl } from "./glslang.js";
export { projectShaders, type Trap, trapInput, traps, wgslPrograms } from "./project.js";
export type { Stage, TestShader } from "./test-shader.js";
export { type Transition, transitions } from "./transitions.js";
