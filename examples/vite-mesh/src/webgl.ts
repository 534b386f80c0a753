// The same shader, translated at build time. GLSL has one entry point to a string, so the code and reflection are by name.
import code, { reflection, sizeOfScene } from "./lit.wgsl?to=glsl";
import * as scene from "./scene";

function linkProgram(gl: WebGL2RenderingContext): WebGLProgram {
  const program = gl.createProgram();
  for (const [stage, source] of [
    [gl.VERTEX_SHADER, code.place],
    [gl.FRAGMENT_SHADER, code.shade],
  ] as const) {
    const shader = gl.createShader(stage)!;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program) ?? "");
  return program;
}

export function startWebgl(canvas: HTMLCanvasElement): scene.Draw {
  const gl = canvas.getContext("webgl2", { antialias: false });
  if (!gl) throw new Error("This browser has neither WebGPU nor WebGL2.");
  const program = linkProgram(gl);
  gl.useProgram(program);

  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, scene.vertices, gl.STATIC_DRAW);
  for (const { shaderLocation, components, offset } of scene.attributes) {
    gl.enableVertexAttribArray(shaderLocation);
    gl.vertexAttribPointer(shaderLocation, components, gl.FLOAT, false, scene.vertexStride, offset);
  }

  // Each stage has a block of its own over the one buffer.
  const uniforms = gl.createBuffer();
  for (const { name, point } of [...reflection.place.blocks, ...reflection.shade.blocks]) {
    gl.uniformBlockBinding(program, gl.getUniformBlockIndex(program, name), point);
    gl.bindBufferBase(gl.UNIFORM_BUFFER, point, uniforms);
  }
  gl.bufferData(gl.UNIFORM_BUFFER, sizeOfScene(), gl.DYNAMIC_DRAW);

  // The texture and its sampler have become one uniform.
  const [{ name, unit, target }] = reflection.shade.textures;
  const size = scene.TEXTURE_SIZE;
  gl.uniform1i(gl.getUniformLocation(program, name), unit);
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl[target], gl.createTexture());
  gl.texImage2D(gl[target], 0, gl.RGBA8, size, size, 0, gl.RGBA, gl.UNSIGNED_BYTE, scene.texels);
  gl.texParameteri(gl[target], gl.TEXTURE_MIN_FILTER, gl.LINEAR);

  gl.enable(gl.CULL_FACE);
  gl.enable(gl.DEPTH_TEST);
  gl.clearColor(...scene.BACKGROUND);
  return (seconds) => {
    gl.bufferSubData(gl.UNIFORM_BUFFER, 0, scene.uniformsAt(seconds));
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.drawArrays(gl.TRIANGLES, 0, scene.vertexCount);
  };
}
