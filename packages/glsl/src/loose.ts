// How the IR holds the uniforms that GLSL declares outside any block.

/** The block that holds the loose uniforms. Names that start with `gl_` cannot be a shader's own. */
export const LOOSE_BLOCK = "gl_Uniforms";

/** The member of that block that holds the height of the render target. */
export const TARGET_HEIGHT = "gl_TargetHeight";
