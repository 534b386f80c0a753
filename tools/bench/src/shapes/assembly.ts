const PRELUDE = `OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main" %inputs %facing %result
OpExecutionMode %main OriginUpperLeft
OpDecorate %inputs Location 0
OpDecorate %facing BuiltIn FrontFacing
OpDecorate %result Location 0
OpDecorate %picture DescriptorSet 0
OpDecorate %picture Binding 0
%void = OpTypeVoid
%bool = OpTypeBool
%int = OpTypeInt 32 1
%float = OpTypeFloat 32
%vec3 = OpTypeVector %float 3
%vec4 = OpTypeVector %float 4
%image = OpTypeImage %float 2D 0 1 0 1 Unknown
%sampled = OpTypeSampledImage %image
%procedure = OpTypeFunction %void
%unary = OpTypeFunction %float %float
${[0, 1, 2, 3, 4].map((value) => `%i${value} = OpConstant %int ${value}`).join("\n")}
%zero = OpConstant %float 0
%one = OpConstant %float 1
%minusOne = OpConstant %float -1
%array = OpTypeArray %float %i4
%inArray = OpTypePointer Input %array
%inFloat = OpTypePointer Input %float
%inBool = OpTypePointer Input %bool
%outFloat = OpTypePointer Output %float
%local = OpTypePointer Function %float
%handle = OpTypePointer UniformConstant %sampled
%inputs = OpVariable %inArray Input
%facing = OpVariable %inBool Input
%result = OpVariable %outFloat Output
%picture = OpVariable %handle UniformConstant`;

/** Writes a fragment shader in SPIR-V assembly. Values and labels are their `%names`. */
export class Assembly {
  /** The label of the block being written. */
  block = "";
  private readonly constants: string[] = [];
  private readonly code: string[] = [];
  private names = 0;

  /** The instructions in functions so far. */
  get size(): number {
    return this.code.length;
  }

  name(): string {
    return `%v${this.names++}`;
  }

  line(text: string): void {
    this.code.push(text);
  }

  value(text: string, name: string = this.name()): string {
    this.line(`${name} = ${text}`);
    return name;
  }

  /** A float that no other call gives, so that nothing built on it can be merged. */
  constant(): string {
    const name = this.name();
    this.constants.push(`${name} = OpConstant %float ${1 + (this.constants.length + 1) / 2 ** 18}`);
    return name;
  }

  label(name: string = this.name()): void {
    this.block = this.value("OpLabel", name);
  }

  input(index: number): string {
    return this.value(`OpLoad %float ${this.value(`OpAccessChain %inFloat %inputs %i${index % 4}`)}`);
  }

  /** Some work on `x` that gives every pass something to do: an array input, a layered texture and a test of facing. */
  work(x: string): string {
    const scaled = this.value(`OpFMul %float ${x} ${this.constant()}`);
    const coordinate = this.value(`OpCompositeConstruct %vec3 ${this.input(this.size)} ${scaled} ${x}`);
    const texel = this.value(`OpImageSampleImplicitLod %vec4 ${this.value("OpLoad %sampled %picture")} ${coordinate}`);
    const sign = this.value(`OpSelect %float ${this.value("OpLoad %bool %facing")} %one %minusOne`);
    const signed = this.value(`OpFMul %float ${this.value(`OpCompositeExtract %float ${texel} 0`)} ${sign}`);
    return this.value(`OpFAdd %float ${scaled} ${signed}`);
  }

  /** Opens `if (x > constant)`. The result closes it, and gives the phis' `value parent` pairs their two parents. */
  openIf(x: string): () => [skipped: string, taken: string] {
    const condition = this.value(`OpFOrdGreaterThan %bool ${x} ${this.constant()}`);
    const [header, then, merge] = [this.block, this.name(), this.name()];
    this.line(`OpSelectionMerge ${merge} None`);
    this.line(`OpBranchConditional ${condition} ${then} ${merge}`);
    this.label(then);
    return () => {
      const taken = this.block;
      this.line(`OpBranch ${merge}`);
      this.label(merge);
      return [header, taken];
    };
  }

  /** Writes `main`, which outputs what `body` returns. */
  main(body: () => string): string {
    this.line("%main = OpFunction %void None %procedure");
    this.label();
    this.line(`OpStore %result ${body()}`);
    this.line("OpReturn");
    this.line("OpFunctionEnd");
    return [PRELUDE, this.constants.join("\n"), this.code.join("\n")].join("\n");
  }
}
