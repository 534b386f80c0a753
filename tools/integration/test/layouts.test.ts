import { arrayType, layOut, matrixType, structType, type Type } from "@nir/core";
import { compileGlsl } from "@nir/shaders";
import { readSpirv } from "@nir/spirv";
import { expect, test } from "vitest";

function withoutLayout(type: Type): Type {
  if (type.kind === "array") return arrayType(withoutLayout(type.element), type.length);
  if (type.kind === "matrix") return matrixType(type.length, type.element.length, type.bitSize, 0, type.rowMajor);
  if (type.kind !== "struct") return type;
  return structType(
    type.name,
    type.members.map(({ name, type }) => ({ name, type: withoutLayout(type) })),
    type.block,
  );
}

function numbers(type: Type) {
  if (type.kind === "array") return [type.stride, numbers(type.element)];
  if (type.kind === "matrix") return type.stride;
  return type.kind === "struct" ? type.members.map(({ name, offset, type }) => [name, offset, numbers(type)]) : [];
}

test.each(["std140", "std430", "scalar"] as const)("%s gives the offsets and strides that glslang does", (rules) => {
  const glsl = `#version 460
    #extension GL_EXT_scalar_block_layout : require
    struct Ragged { double wide; float narrow; };
    struct Light { vec3 color; float range; vec2 spot[3]; };
    layout(${rules}, binding = 0) buffer Data {
      float a; vec3 b; float c; vec2 d; mat3 e; layout(row_major) mat2x3 f; float g[3]; vec3 h[2];
      Ragged i; float j; Ragged k[2]; float l; Light m[2]; dvec3 n; dmat2x3 o; mat2 p[2]; uint end; uint rest[];
    } data;
    void main() { data.end = 1; }`;
  const { type } = readSpirv(compileGlsl(glsl, "comp")).shaders[0].variables.find(({ mode }) => mode === "ssbo");
  const bare = withoutLayout(type);
  expect(numbers(bare)).not.toEqual(numbers(type));
  expect(numbers(layOut(bare, rules).type)).toEqual(numbers(type));
});

test("a layout has a size and an alignment, and unknown rules are refused", () => {
  const measure = (rules) => [layOut(matrixType(2, 3), rules).size, layOut(matrixType(3, 2), rules).alignment];
  expect(["std140", "std430", "scalar"].map(measure)).toEqual([
    [32, 16],
    [32, 8],
    [24, 4],
  ]);
  expect(() => measure("packed")).toThrow('a layout is "std140", "std430" or "scalar", not "packed"');
});
