import { runInNewContext } from "node:vm";
import { compile, countSpirvInstructions, detectFormat, readShaders } from "@nir/compiler";
import { describe, expect, test } from "vitest";
import { errorOf, example } from "./support.js";

const spirv = example("lit.frag");
const text = compile(spirv).output;
const latin1 = Buffer.from(spirv).toString("latin1");

describe("ordinary input gives the same result", () => {
  const shifted = new Uint8Array(spirv.length + 1);
  shifted.set(spirv, 1);
  const accented = text.replace("\n", "\n// façade 着色器\n");
  const longLog = `${"compiling shaders: 着色器\n".repeat(5000)}${text}`;

  test.each([
    ["words", new Uint32Array(spirv.buffer)],
    ["an ArrayBuffer", spirv.buffer],
    ["an ArrayBuffer from another frame", runInNewContext("Uint8Array.from(spirv).buffer", { spirv })],
    ["bytes at an odd offset", shifted.subarray(1)],
    ["big-endian SPIR-V", Buffer.from(spirv).swap32()],
    ["a string with a byte-order mark", `\ufeff${text}`],
    ["UTF-8 with a byte-order mark", Buffer.from(`\ufeff${accented}`)],
    ["a terminal's colours", text.replace(/.+/g, "\x1b[1;32m$&\x1b[0m")],
    ["spaces from a web page", text.replaceAll(" ", "\u00a0")],
    ["a short stage name after a mark", `\ufeff${text.replace("MESA_SHADER_FRAGMENT", "fragment")}`],
    ["the end of a long log", Buffer.from(longLog)],
    ["a log that also shows the GLSL", `GLSL source:\n#version 450\nvoid main() {}\nNIR:\n${text}done\n`],
  ])("%s", (_, input) => {
    expect(compile(input).output).toBe(text);
  });
});

describe("a near miss is named", () => {
  test.each([
    ["SPIR-V assembly", "; SPIR-V\n; Version: 1.0\n"],
    ["SPIR-V assembly", "   OpCapability Shader\n"],
    ["HLSL", "float4 main(float4 p : SV_Position) : SV_Target { return p; }"],
    ["HLSL", "[numthreads(1, 1, 1)] void main() {}"],
    ["lacks a line such as", text.slice(text.indexOf("\n"))],
    ["lacks a line such as", "32x4 %2 = @load_deref (%1) // float4\n"],
    ["name of a file", "shaders/lit.frag.spv"],
    ["base64", Buffer.from(spirv).toString("base64")],
    ["web page", "<!DOCTYPE html><pre>\n#version 450\nvoid main() {}</pre>"],
    ["not a shader", "façade 着色器\n".repeat(20_000)],
    ["DXIL", Buffer.from("DXBC\x01\x02\x03\x04")],
    ["DXIL", Buffer.from([0x42, 0x43, 0xc0, 0xde])],
    ["Git LFS", "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n"],
    ["OpenCL", "__kernel void add(__global float4* a) {}"],
    ["Metal", "#include <metal_stdlib>\nkernel void add(device float4* a) {}"],
    ["numbers", "const uint32_t code[] = { 0x07230203, 0x00010000 };"],
    ["web page", "<!DOCTYPE html><html>"],
    ["archive", Buffer.from([0x1f, 0x8b, 8, 0])],
    ["turned into text", Buffer.from(`\ufeff${latin1}`, "utf16le")],
    ["UTF-16", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-16", Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
    ["UTF-16", Buffer.from(text, "utf16le")],
    ["empty", " \n"],
    ["not a shader", Buffer.from([1, 2, 3])],
  ])("%s", (name, input) => {
    for (const form of typeof input === "string" ? [input, Buffer.from(input)] : [input]) {
      expect(detectFormat(form)).toBeUndefined();
      const error = errorOf(() => compile(form, { fileName: "a.spv" }));
      expect(error).toMatchObject({
        kind: "input",
        message: expect.stringMatching(new RegExp(`^a.spv: .*${name}.*$`)),
      });
    }
  });

  test.each([
    ["LF byte has become CRLF", Buffer.from(latin1.replace(/\r?\n/g, "\r\n"), "latin1")],
    ["CR byte is gone", Buffer.from(latin1.replaceAll("\r", "\n"), "latin1")],
    ["CR byte is gone", Buffer.from(latin1.replaceAll("\r", ""), "latin1")],
    ["read as UTF-8", Buffer.from(Buffer.from(spirv).toString())],
    ["not a multiple of four", spirv.subarray(0, -1)],
  ])("damaged SPIR-V: %s", (name, input) => {
    expect(errorOf(() => compile(input))).toMatchObject({ kind: "input", message: expect.stringContaining(name) });
  });

  test("SPIR-V that was read as a string", () => {
    expect(() => compile(Buffer.from(spirv).toString())).toThrow("keep it as bytes");
  });

  test("but a whole module that happens to have no CR byte is refused for its capability", () => {
    const library = [0x07230203, 0x10400, 0, 100, 0, 0x20011, 5, 0x3000e, 0, 1];
    const extension = [0x2000a, 0x61];
    const words = [...library.slice(0, 7), ...Array(200).fill(extension).flat(), ...library.slice(7)];
    const input = new Uint8Array(Uint32Array.from(words).buffer);
    expect(errorOf(() => compile(input))).toMatchObject({
      kind: "unsupported",
      message: expect.stringContaining("Linkage"),
    });
  });

  test("and one that is invalid keeps the reader's reason", () => {
    const words = new Uint32Array(300).fill(0x10038);
    words.set([0x07230203, 0x10000, 0, 2 ** 22, 0]);
    expect(errorOf(() => compile(words)).message).toMatch(/^word 3: the id bound .* limit/);
  });

  test("but SPIR-V that is only cut short is not blamed on line endings", () => {
    for (let length = 4; length < spirv.length; length += 52) {
      const { kind, message } = errorOf(() => compile(spirv.subarray(0, length)));
      expect([kind, /damaged/.test(message)]).toEqual(["input", false]);
    }
  });
});

test("a text of nothing but blanks and line starts is refused in linear time", () => {
  const input = `${" ".repeat(2_000_000)}x${":".repeat(100_000)}${"\n".repeat(1_000_000)}`;
  expect(errorOf(() => compile(input)).message).toContain("not a shader");
});

test("what is no input at all is wrong usage", () => {
  for (const input of [undefined, null, 7, [3, 2, 35, 7], Promise.resolve(spirv)]) {
    expect(errorOf(() => compile(input)).kind).toBe("usage");
  }
});

test("an entry point is picked by name", () => {
  const both = text + text.replaceAll(/\bmain\b/g, "other");
  const names = (options) => readShaders(both, options).map(({ entryPoint }) => entryPoint.name);
  expect(names({ dump: "all" })).toEqual(["main", "other"]);
  expect(names({ entry: "other" })).toEqual(["other"]);
  expect(() => names({ entry: "vertexMain" })).toThrow('it has "main" (fragment), "other" (fragment)');
});

test("SPIR-V instructions are counted inside function bodies, without line markers", () => {
  const instruction = (opcode, length) => [(length << 16) | opcode, ...Array(length - 1).fill(1)];
  const [capability, func, label, line, ret, end] = [
    [17, 2],
    [54, 5],
    [248, 2],
    [8, 4],
    [253, 1],
    [56, 1],
  ].map((pair) => instruction(...pair));
  const words = Uint32Array.from([
    0x07230203,
    0x10000,
    0,
    9,
    0,
    ...capability,
    ...func,
    ...label,
    ...line,
    ...ret,
    ...end,
  ]);
  expect(countSpirvInstructions(words)).toBe(2);
  expect(countSpirvInstructions(Buffer.from(words.buffer).swap32())).toBe(2);
});
