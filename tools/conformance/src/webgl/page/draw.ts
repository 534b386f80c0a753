// Runs in the browser: makes a draw call with WebGL2, and reads the floats back.
import { type Drawing, flipRows, type Picture, type Program, type Texture } from "../drawing.js";
import { attributeShape, uniformSetter } from "./types.js";

type Gl = WebGL2RenderingContext;

const COPY_DEPTH: Program = {
  vertex:
    "#version 300 es\nvoid main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }",
  fragment: `#version 300 es
    uniform highp sampler2D depth;
    out highp vec4 color;
    void main() { color = vec4(texelFetch(depth, ivec2(gl_FragCoord.xy), 0).r, 0, 0, 0); }`,
};

let context: Gl | undefined;
let copyDepth: WebGLProgram | undefined;
/** A program is often drawn several times in a row, and compiling it is most of the time. */
let last: { readonly key: string; readonly program: WebGLProgram } | undefined;

function sharedContext(): Gl {
  if (context) return context;
  const gl = document.createElement("canvas").getContext("webgl2");
  if (!gl) throw new Error("this browser has no WebGL2");
  for (const name of gl.getSupportedExtensions() ?? []) gl.getExtension(name);
  context = gl;
  return gl;
}

/** Throws the driver's log if the program does not compile or link. */
function build(gl: Gl, { vertex, fragment }: Program): WebGLProgram {
  const program = gl.createProgram();
  const shaders = [vertex, fragment].map((source, i) => {
    const shader = gl.createShader(i ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER)!;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  const isLinked = gl.getProgramParameter(program, gl.LINK_STATUS);
  const logs = isLinked ? [] : [...shaders.map((it) => gl.getShaderInfoLog(it)), gl.getProgramInfoLog(program)];
  for (const shader of shaders) gl.deleteShader(shader);
  if (isLinked) return program;
  gl.deleteProgram(program);
  throw new Error(logs.join("").trim() || "the program does not link");
}

/** What WebGL2 has against a program, if anything. */
export function complaint(source: Program): string | undefined {
  const gl = sharedContext();
  try {
    gl.deleteProgram(build(gl, source));
    return undefined;
  } catch (error) {
    return (error as Error).message;
  }
}

/** The objects of one draw call. */
class Call {
  private readonly buffers: WebGLBuffer[] = [];
  private readonly textures: WebGLTexture[] = [];
  private readonly vertexArray: WebGLVertexArrayObject;
  private readonly framebuffer: WebGLFramebuffer;
  private units = 0;

  constructor(
    private readonly gl: Gl,
    private readonly program: WebGLProgram,
    private readonly drawing: Drawing,
  ) {
    this.vertexArray = gl.createVertexArray();
    this.framebuffer = gl.createFramebuffer();
    gl.bindVertexArray(this.vertexArray);
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.useProgram(program);
  }

  private buffer(target: GLenum, data: ArrayBufferView): WebGLBuffer {
    const { gl } = this;
    const buffer = gl.createBuffer();
    this.buffers.push(buffer);
    gl.bindBuffer(target, buffer);
    gl.bufferData(target, data, gl.STATIC_DRAW);
    return buffer;
  }

  private texture(target: GLenum, unit: number): WebGLTexture {
    const { gl } = this;
    const texture = gl.createTexture();
    this.textures.push(texture);
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(target, texture);
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    return texture;
  }

  private attach(attachment: GLenum, format: GLenum): WebGLTexture {
    const { gl } = this;
    const texture = this.texture(gl.TEXTURE_2D, 0);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, ...this.drawing.size);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, texture, 0);
    gl.bindTexture(gl.TEXTURE_2D, null);
    return texture;
  }

  /** Gives the unit. */
  private upload({ dimension, kind, size, levels, filter, wrap }: Texture): number {
    const { gl } = this;
    const targets = {
      "2d": gl.TEXTURE_2D,
      "2d-array": gl.TEXTURE_2D_ARRAY,
      "3d": gl.TEXTURE_3D,
      cube: gl.TEXTURE_CUBE_MAP,
    };
    const formats = {
      float: [gl.RGBA32F, gl.RGBA, gl.FLOAT, Float32Array],
      depth: [gl.DEPTH_COMPONENT16, gl.DEPTH_COMPONENT, gl.UNSIGNED_SHORT, Uint16Array],
      sint: [gl.RGBA32I, gl.RGBA_INTEGER, gl.INT, Int32Array],
      uint: [gl.RGBA32UI, gl.RGBA_INTEGER, gl.UNSIGNED_INT, Uint32Array],
    } as const;
    const target = targets[dimension];
    const [internal, format, type, Texels] = formats[kind];
    this.texture(target, this.units);
    levels.forEach((values, level) => {
      const texels = new Texels(kind === "depth" ? Array.from(values, (it) => Math.round(it * 65535)) : values);
      const [width, height, depth] = size.map((it, i) => (i < 2 || dimension === "3d" ? Math.max(it >> level, 1) : it));
      if (dimension === "3d" || dimension === "2d-array") {
        gl.texImage3D(target, level, internal, width, height, depth, 0, format, type, texels);
        return;
      }
      for (let face = 0; face < depth; face++) {
        const part = dimension === "cube" ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + face : target;
        gl.texImage2D(part, level, internal, width, height, 0, format, type, texels, (face * texels.length) / depth);
      }
    });
    gl.texParameteri(target, gl.TEXTURE_MAX_LEVEL, levels.length - 1);
    if (filter === "linear") gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl.LINEAR);
    const minify = filter === "linear" ? gl.LINEAR_MIPMAP_NEAREST : gl.NEAREST_MIPMAP_NEAREST;
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, minify);
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T, gl.TEXTURE_WRAP_R])
      gl.texParameteri(target, axis, wrap === "repeat" ? gl.REPEAT : gl.CLAMP_TO_EDGE);
    if (kind === "depth") gl.texParameteri(target, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
    return this.units++;
  }

  private setAttributes(): void {
    const { gl, program, drawing } = this;
    for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_ATTRIBUTES); i++) {
      const { name, type } = gl.getActiveAttrib(program, i)!;
      const location = gl.getAttribLocation(program, name);
      const attribute = drawing.attributes[name] ?? drawing.attributes[location];
      if (location < 0 || !attribute) continue;
      const { base, columns } = attributeShape(gl, type);
      const { data, components, perInstance } = attribute;
      const rows = components / columns;
      const Values = base === gl.FLOAT ? Float32Array : base === gl.INT ? Int32Array : Uint32Array;
      this.buffer(gl.ARRAY_BUFFER, new Values(data));
      for (let column = 0; column < columns; column++) {
        const [stride, offset] = [4 * components, 4 * rows * column];
        gl.enableVertexAttribArray(location + column);
        gl.vertexAttribDivisor(location + column, perInstance ? 1 : 0);
        if (base === gl.FLOAT) gl.vertexAttribPointer(location + column, rows, base, false, stride, offset);
        else gl.vertexAttribIPointer(location + column, rows, base, stride, offset);
      }
    }
  }

  private setUniforms(): void {
    const { gl, program } = this;
    const { uniforms = {}, textures = {}, blocks = {} } = this.drawing;
    for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); i++) {
      const { name, type, size } = gl.getActiveUniform(program, i)!;
      const location = gl.getUniformLocation(program, name);
      if (!location) continue;
      const stem = name.replace(/\[0\]$/, "");
      const set = uniformSetter(gl, type);
      if (set) {
        // A program that is drawn again must not keep the values of the last time.
        set(location, Array.from(uniforms[stem] ?? new Array(size * set.components).fill(0)));
        continue;
      }
      const units = Array.from({ length: size }, (_, element) => {
        const full = stem === name ? name : `${stem}[${element}]`;
        if (!textures[full]) throw new Error(`the drawing has no texture ${full}`);
        return this.upload(textures[full]);
      });
      gl.uniform1iv(location, units);
    }
    for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORM_BLOCKS); i++) {
      const name = gl.getActiveUniformBlockName(program, i)!;
      if (!blocks[name]) throw new Error(`the drawing has no block ${name}`);
      gl.uniformBlockBinding(program, i, i);
      gl.bindBufferBase(gl.UNIFORM_BUFFER, i, this.buffer(gl.UNIFORM_BUFFER, blocks[name]));
    }
  }

  private read(attachment: GLenum): Float32Array {
    const { gl } = this;
    const [width, height] = this.drawing.size;
    const pixels = new Float32Array(4 * width * height);
    gl.readBuffer(attachment);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, pixels);
    return flipRows(pixels, width);
  }

  run(): Picture {
    const { gl } = this;
    const { size, targets = 1, topology, cull, indices, instances = 1 } = this.drawing;
    const attachments = Array.from({ length: targets }, (_, i) => gl.COLOR_ATTACHMENT0 + i);
    for (const attachment of attachments) this.attach(attachment, gl.RGBA32F);
    const depth = this.attach(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT32F);
    gl.drawBuffers(attachments);
    gl.viewport(0, 0, ...size);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.enable(gl.DEPTH_TEST);
    if (cull) gl.enable(gl.CULL_FACE);
    this.setAttributes();
    this.setUniforms();
    this.buffer(gl.ELEMENT_ARRAY_BUFFER, new Uint32Array(indices));
    const mode = topology === "point-list" ? gl.POINTS : gl.TRIANGLES;
    gl.drawElementsInstanced(mode, indices.length, gl.UNSIGNED_INT, 0, instances);
    gl.disable(gl.CULL_FACE);
    const colors = attachments.map((attachment) => this.read(attachment));

    // WebGL cannot read a depth back, so a second draw copies it.
    copyDepth ??= build(gl, COPY_DEPTH);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, null, 0);
    gl.drawBuffers([gl.COLOR_ATTACHMENT0]);
    gl.activeTexture(gl.TEXTURE0);
    gl.bindTexture(gl.TEXTURE_2D, depth);
    gl.bindVertexArray(null);
    gl.useProgram(copyDepth);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    const picture = [...colors, this.read(gl.COLOR_ATTACHMENT0)];
    const error = gl.getError();
    if (error) throw new Error(`WebGL reports the error 0x${error.toString(16)}`);
    return picture;
  }

  close(): void {
    const { gl } = this;
    gl.disable(gl.CULL_FACE);
    for (const buffer of this.buffers) gl.deleteBuffer(buffer);
    for (const texture of this.textures) gl.deleteTexture(texture);
    gl.deleteVertexArray(this.vertexArray);
    gl.deleteFramebuffer(this.framebuffer);
  }
}

export function draw(source: Program, drawing: Drawing): Picture {
  const gl = sharedContext();
  const key = `${source.vertex}\0${source.fragment}`;
  if (last?.key !== key) {
    const program = build(gl, source);
    if (last) gl.deleteProgram(last.program);
    last = { key, program };
  }
  const call = new Call(gl, last.program, drawing);
  try {
    return call.run();
  } finally {
    call.close();
  }
}
