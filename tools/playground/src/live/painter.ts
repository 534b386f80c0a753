import type { GlslTexture } from "@nir/glsl";
import { type BlockData, blockData, type LiveShader, layerCount, SIZE, TEXTURE_SIZE, texels } from "./scene.js";

/** Draws one program with WebGL2, and owns what it makes for that. */
export class Painter {
  private readonly undo: (() => void)[] = [];
  private readonly clocks: { readonly buffer: WebGLBuffer; readonly times: BlockData["times"] }[] = [];

  constructor(private readonly gl: WebGL2RenderingContext) {}

  /** Whether the picture depends on the time. */
  get moves(): boolean {
    return this.clocks.length > 0;
  }

  /** Replaces the program. Throws an error that a user can read if the browser refuses it. */
  load({ vertex, fragment, reflection }: LiveShader): void {
    const { gl } = this;
    this.unload();
    const missing = reflection.extensions.filter((name) => !gl.getExtension(name));
    if (missing.length > 0) throw new Error(`this browser lacks ${missing.join(" and ")}`);
    if (!reflection.outputs.some(({ location }) => location === 0))
      throw new Error("the shader writes no colour at location 0");
    const program = this.link(vertex, fragment);
    const uniform = (name: string): WebGLUniformLocation | null => gl.getUniformLocation(program, name);
    if (reflection.targetHeight) gl.uniform1f(uniform(reflection.targetHeight), SIZE);
    for (const block of reflection.blocks) {
      const { bytes, times } = blockData(block, reflection.structs);
      const buffer = gl.createBuffer();
      this.undo.push(() => gl.deleteBuffer(buffer));
      gl.bindBufferBase(gl.UNIFORM_BUFFER, block.point, buffer);
      gl.bufferData(gl.UNIFORM_BUFFER, bytes, gl.DYNAMIC_DRAW);
      const index = gl.getUniformBlockIndex(program, block.name);
      if (index !== gl.INVALID_INDEX) gl.uniformBlockBinding(program, index, block.point);
      if (times.length > 0) this.clocks.push({ buffer, times });
    }
    for (const texture of reflection.textures) {
      gl.uniform1i(uniform(texture.name), texture.unit);
      if (texture.levels) gl.uniform1i(uniform(texture.levels), 1);
      this.bindTexture(texture);
    }
    this.draw(0);
    const error = gl.getError();
    if (error !== gl.NO_ERROR) throw new Error(`WebGL gave the error 0x${error.toString(16)}`);
  }

  draw(seconds: number): void {
    const { gl } = this;
    for (const { buffer, times } of this.clocks) {
      gl.bindBuffer(gl.UNIFORM_BUFFER, buffer);
      for (const offset of times) gl.bufferSubData(gl.UNIFORM_BUFFER, offset, Float32Array.of(seconds));
    }
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  /** What was drawn last, as RGBA, row by row from the top. */
  pixels(): Uint8Array {
    const { gl } = this;
    const [pixels, row] = [new Uint8Array(SIZE * SIZE * 4), SIZE * 4];
    gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels.map((_, at) => pixels[(SIZE - 1 - Math.floor(at / row)) * row + (at % row)]);
  }

  unload(): void {
    for (const undo of this.undo.splice(0)) undo();
    this.clocks.length = 0;
    // An error that is left over would be blamed on the next program.
    this.gl.getError();
  }

  private link(vertex: string, fragment: string): WebGLProgram {
    const { gl } = this;
    const program = gl.createProgram();
    this.undo.push(() => gl.deleteProgram(program));
    const stages = [vertex, fragment].map((code, index) => {
      const stage = gl.createShader(index ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER)!;
      this.undo.push(() => gl.deleteShader(stage));
      gl.shaderSource(stage, code);
      gl.compileShader(stage);
      gl.attachShader(program, stage);
      return stage;
    });
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      const log = stages.map((stage) => gl.getShaderInfoLog(stage)).join("") || gl.getProgramInfoLog(program);
      throw new Error(`WebGL refused the shader: ${log?.replaceAll("\0", "").trim()}`);
    }
    gl.useProgram(program);
    return program;
  }

  private bindTexture(description: GlslTexture): void {
    const { gl } = this;
    const { unit, type, compares } = description;
    const [target, layers, side] = [gl[description.target], layerCount(description), TEXTURE_SIZE];
    const bytes = texels(layers);
    const [internal, format, element, data] = compares
      ? [
          gl.DEPTH_COMPONENT32F,
          gl.DEPTH_COMPONENT,
          gl.FLOAT,
          Float32Array.from(
            bytes.filter((_, at) => at % 4 === 0),
            (red) => red / 255,
          ),
        ]
      : type[0] === "i"
        ? [gl.RGBA32I, gl.RGBA_INTEGER, gl.INT, Int32Array.from(bytes)]
        : type[0] === "u"
          ? [gl.RGBA8UI, gl.RGBA_INTEGER, gl.UNSIGNED_BYTE, bytes]
          : [gl.RGBA8, gl.RGBA, gl.UNSIGNED_BYTE, bytes];
    const texture = gl.createTexture();
    this.undo.push(() => gl.deleteTexture(texture));
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(target, texture);
    if (target === gl.TEXTURE_3D || target === gl.TEXTURE_2D_ARRAY)
      gl.texImage3D(target, 0, internal, side, side, layers, 0, format, element, data);
    else {
      const first = layers === 1 ? target : gl.TEXTURE_CUBE_MAP_POSITIVE_X;
      for (let face = 0; face < layers; face++)
        gl.texImage2D(first + face, 0, internal, side, side, 0, format, element, data, (face * data.length) / layers);
    }
    const filter = format === gl.RGBA_INTEGER ? gl.NEAREST : gl.LINEAR;
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, filter);
    if (compares) gl.texParameteri(target, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  }
}
