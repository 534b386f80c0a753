// Runs in the browser: turns the draw calls that a library makes on a WebGL2 context into drawings.
import { smoothTexture } from "../drawing.js";
import { attributeShape, uniformSetter } from "./types.js";

/** It skips every draw call, since only the state at the last one matters. */
export class Recorder {
  /** The floats that were uploaded to a texture. They are data, such as bones, which no other values could stand for. */
  #floats = new WeakMap();
  #gl;
  #call;

  constructor(gl) {
    this.#gl = gl;
    for (const name of ["drawArrays", "drawArraysInstanced"]) gl[name] = () => {};
    for (const name of ["drawElements", "drawElementsInstanced"]) {
      gl[name] = (_, count, type, offset, instances = 1) => {
        this.#call = this.#snapshot(count, type, offset, instances);
      };
    }
    // The library may delete a shader once it is linked, and its source with it.
    gl.deleteShader = () => {};
    this.#watchUploads("texSubImage2D", gl.TEXTURE_BINDING_2D, (args) => [args[4], args[5], 1]);
    this.#watchUploads("texSubImage3D", gl.TEXTURE_BINDING_2D_ARRAY, (args) => args.slice(5, 8));
  }

  #watchUploads(name, binding, sizeOf) {
    const gl = this.#gl;
    const upload = gl[name].bind(gl);
    gl[name] = (...args) => {
      const data = args.at(-1);
      const size = sizeOf(args);
      if (data instanceof Float32Array && data.length === 4 * size[0] * size[1] * size[2])
        this.#floats.set(gl.getParameter(binding), { size, levels: [data.slice()], filter: "nearest" });
      upload(...args);
    };
  }

  #contents(target, Values) {
    const gl = this.#gl;
    const values = new Values(gl.getBufferParameter(target, gl.BUFFER_SIZE) / Values.BYTES_PER_ELEMENT);
    gl.getBufferSubData(target, 0, values);
    return values;
  }

  /** Each attribute must have a buffer of floats to itself. */
  #attributes(program) {
    const gl = this.#gl;
    const attributes = {};
    for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_ATTRIBUTES); i++) {
      const { name, type } = gl.getActiveAttrib(program, i);
      const location = gl.getAttribLocation(program, name);
      if (location < 0 || !gl.getVertexAttrib(location, gl.VERTEX_ATTRIB_ARRAY_ENABLED)) continue;
      gl.bindBuffer(gl.COPY_READ_BUFFER, gl.getVertexAttrib(location, gl.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING));
      attributes[name] = {
        data: this.#contents(gl.COPY_READ_BUFFER, Float32Array),
        components: attributeShape(gl, type).columns * gl.getVertexAttrib(location, gl.VERTEX_ATTRIB_ARRAY_SIZE),
        perInstance: gl.getVertexAttrib(location, gl.VERTEX_ATTRIB_ARRAY_DIVISOR) > 0,
      };
    }
    return attributes;
  }

  #texture(type, unit) {
    const gl = this.#gl;
    const [dimension, kind, binding] = {
      [gl.SAMPLER_2D]: ["2d", "float", gl.TEXTURE_BINDING_2D],
      [gl.SAMPLER_2D_ARRAY]: ["2d-array", "float", gl.TEXTURE_BINDING_2D_ARRAY],
      [gl.SAMPLER_CUBE]: ["cube", "float", gl.TEXTURE_BINDING_CUBE_MAP],
      [gl.SAMPLER_2D_SHADOW]: ["2d", "depth", gl.TEXTURE_BINDING_2D],
      [gl.SAMPLER_CUBE_SHADOW]: ["cube", "depth", gl.TEXTURE_BINDING_CUBE_MAP],
    }[type];
    const active = gl.getParameter(gl.ACTIVE_TEXTURE);
    gl.activeTexture(gl.TEXTURE0 + unit);
    const floats = this.#floats.get(gl.getParameter(binding));
    gl.activeTexture(active);
    return { ...smoothTexture(unit, dimension, kind), ...floats };
  }

  #snapshot(count, indexType, offset, instances) {
    const gl = this.#gl;
    const program = gl.getParameter(gl.CURRENT_PROGRAM);
    const source = (type) =>
      gl.getShaderSource(
        gl.getAttachedShaders(program).find((it) => gl.getShaderParameter(it, gl.SHADER_TYPE) === type),
      );
    const uniforms = {};
    const textures = {};
    for (let i = 0; i < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); i++) {
      const { name, type, size } = gl.getActiveUniform(program, i);
      const stem = name.replace(/\[0\]$/, "");
      for (let element = 0; element < size; element++) {
        const full = stem === name ? name : `${stem}[${element}]`;
        const value = gl.getUniform(program, gl.getUniformLocation(program, full));
        if (!uniformSetter(gl, type)) textures[full] = this.#texture(type, value);
        else uniforms[stem] = [...(uniforms[stem] ?? []), ...(value.length ? value : [value])].map(Number);
      }
    }
    const Indices = indexType === gl.UNSIGNED_INT ? Uint32Array : Uint16Array;
    const first = offset / Indices.BYTES_PER_ELEMENT;
    const indices = this.#contents(gl.ELEMENT_ARRAY_BUFFER, Indices).slice(first, first + count);
    return {
      program: { vertex: source(gl.VERTEX_SHADER), fragment: source(gl.FRAGMENT_SHADER) },
      drawing: {
        cull: gl.isEnabled(gl.CULL_FACE),
        indices,
        instances,
        attributes: this.#attributes(program),
        uniforms,
        textures,
      },
    };
  }

  /** The program and the drawing of the last indexed draw call, for targets of `size`. */
  lastCall(size) {
    const { program, drawing } = this.#call;
    this.#call = undefined;
    return { program, drawing: { size, ...drawing } };
  }
}
