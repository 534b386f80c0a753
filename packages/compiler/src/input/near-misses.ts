/** A kind of file that is mistaken for a shader that we read: how it shows, and what to tell the user. */
type NearMiss = readonly [sign: RegExp, description: string];

/** Matched in this order against the start of the input, as UTF-8: a byte that is not valid there is U+FFFD. */
const NEAR_MISSES: readonly NearMiss[] = [
  [/^DXBC/, "a DXIL or DXBC container, not SPIR-V; compile the source with dxc -spirv"],
  [/^BC\ufffd\ufffd/, "LLVM bitcode (DXIL or SPIR 1.2), not SPIR-V; compile the source to SPIR-V"],
  [/^MTLB/, "a Metal library, not SPIR-V"],
  [/^(PK[^ -~]{2}|[^ -~\ufffd]\ufffd)/, "a compressed archive; unpack it first"],
  [
    /^(\ufffd\ufffd)?\cC\0?\cB\0?#/,
    "SPIR-V that was turned into text, as by a PowerShell redirect or by reading it as a string; keep it as bytes",
  ],
  [/^(\ufffd\ufffd)?\0?([^\0]\0){4}/, "UTF-16 text that was read as UTF-8; save it as UTF-8, or decode it first"],
  [/^version https:\/\/git-lfs\./, "a Git LFS pointer, not the shader itself; run git lfs pull"],
  [/^\s*<(!doctype|html)/i, "a web page, not a shader; download the raw file"],
  [/^(data:[^,]*,)?AwIjB/, "SPIR-V in base64; decode it first"],
  [/^; SPIR-V\b|^[ \t]*Op(Capability|MemoryModel|EntryPoint) \w/m, "SPIR-V assembly; assemble it with spirv-as"],
  [/\b0x07230203\b/, "SPIR-V written out as numbers in text; give the binary file"],
  [/^target triple = "dxil|^!dx\.\w+ = /m, "DXIL assembly, not SPIR-V; compile the source with dxc -spirv"],
  [/#include <metal_stdlib>|using namespace metal/, "Metal source, which cannot be read"],
  [/\b(__)?kernel\s+void\b/, "an OpenCL kernel; only Vulkan shaders can be read"],
  [
    /^[ \t]*(impl \S+ \{|decl_(var|function) )|%\w+ = (@\w|load_const|deref_var)/m,
    'NIR text that lacks a line such as "shader: MESA_SHADER_FRAGMENT" at its start',
  ],
  [
    /:[ \t]*SV_\w|\b(cbuffer|SamplerState|(RW)?StructuredBuffer|Texture2D|float[234](x[234])?)\b|\[numthreads\(/,
    "HLSL or Slang source; compile it to SPIR-V with dxc -spirv or slangc",
  ],
  [/^.{1,1000}\.(spv|nir|vert|frag|comp)\s*$/i, "the name of a file, not its contents"],
];

/** Says what an input is that holds no dump, if this start of it gives it away. */
export function describeText(text: string): string | undefined {
  const found = NEAR_MISSES.find(([sign]) => sign.test(text));
  return found && `this is ${found[1]}`;
}
