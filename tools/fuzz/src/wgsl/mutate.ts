// Small changes to WGSL, of the kinds that a person makes. Most leave it grammatical, so that the checker is what judges.
import type { Dice } from "../generate/dice.js";

/** A module as tokens, each with the blanks and comments before it. */
export type Tokens = readonly { readonly gap: string; readonly text: string }[];

const TOKEN =
  /((?:\s|\/\/.*|\/\*[\s\S]*?\*\/)*)([\p{L}_][\p{L}\p{N}_]*|\.?\d(?:[eEpP][+-]|[\w.])*|->|&&|\|\||\+\+|--|<<=?|[-+*/%&|^=!<>]=|\S|$)/guy;

export function tokenize(source: string): Tokens {
  return [...source.matchAll(TOKEN)].map(([, gap, text]) => ({ gap, text }));
}

/** A token is swapped for another of its family. */
const FAMILIES: readonly (readonly string[])[] = [
  "+ - * / % & | ^ << >> && || == != < <= > >=",
  "= += -= *= /= %= &= |= ^= <<= >>=",
  "let var const override",
  "break continue return discard",
  "if while switch",
  "i32 u32 f32 f16 bool vec2f vec3f vec4f vec2i vec4u vec3h mat2x2f mat4x4f",
  "vec2 vec3 vec4 array atomic mat3x3 mat4x4",
  "function private workgroup uniform storage immediate read write read_write",
  "vertex fragment compute must_use invariant",
  "location group binding id size align blend_src",
  "x y z w xy zw xyz xyzw rgb a xx",
  "position vertex_index local_invocation_id global_invocation_id workgroup_id num_workgroups local_invocation_index sample_mask",
  "abs sign floor sqrt log exp normalize length dpdx fract any countOneBits firstLeadingBit transpose frexp subgroupMax",
  "min max pow step dot distance cross atan2 reflect ldexp",
  "clamp mix select smoothstep fma extractBits refract",
  "textureSample textureSampleLevel textureSampleBias textureLoad textureGather textureStore textureSampleCompare",
  "texture_2d texture_3d texture_cube texture_2d_array texture_multisampled_2d texture_1d",
  "atomicAdd atomicMax atomicStore atomicLoad atomicExchange",
].map((family) => family.split(" "));

const NUMBERS =
  "0 1 2 3 4 7 31 32 -1 0u 1u 33u 1i 0.0 1.0 0.5f 2h 1e38 1e39 65536 2147483648 4294967296 0x1p-3 true".split(" ");
const STATEMENTS = [
  "workgroupBarrier();",
  "_ = dpdx(1.0);",
  "return;",
  "break;",
  "continue;",
  "discard;",
  "const_assert 1 < 2;",
  "loop { break; }",
];

const isName = (text: string): boolean => /^[\p{L}_]/u.test(text);

class Mutation {
  readonly texts: string[];

  constructor(
    private readonly tokens: Tokens,
    private readonly dice: Dice,
  ) {
    this.texts = tokens.map(({ text }) => text);
  }

  /** A token that passes the test, or any if few do. */
  private find(test: (text: string, index: number) => boolean): number {
    const { texts, dice } = this;
    let index = dice.below(texts.length);
    for (let tries = 0; tries < 200 && !test(texts[index], index); tries++) index = dice.below(texts.length);
    return index;
  }

  /** A name from close by, which has a fair chance of being in scope. */
  private nameNear(index: number): string {
    const names = this.texts.slice(Math.max(index - 60, 0), index + 10).filter(isName);
    return names.length > 0 ? this.dice.pick(names) : "x";
  }

  /** The first and the last token of something that ends in a semicolon. */
  private statement(): [number, number] {
    const last = this.find((text) => text === ";");
    let first = last;
    while (first > 0 && !/^[;{}]$/.test(this.tokens[first - 1].text)) first--;
    return [first, last];
  }

  private operand(): number {
    return this.find(
      (text, i) => /^\w/.test(text) && /^[=(,[*+-]$/.test(this.texts[i - 1]) && /^[;),\]*+-]$/.test(this.texts[i + 1]),
    );
  }

  private cut(first: number, last: number): string {
    const text = this.texts.slice(first, last + 1).join(" ");
    this.texts.fill("", first, last + 1);
    return text;
  }

  apply(): void {
    const { texts, dice } = this;
    const any = dice.below(texts.length);
    const edit = (index: number, change: (text: string) => string): void => {
      texts[index] = change(texts[index]);
    };
    const familyOf = (text: string): readonly string[] | undefined => FAMILIES.find((family) => family.includes(text));
    const swap = (test: (text: string) => boolean): void =>
      edit(
        this.find((text) => test(text) && familyOf(text) !== undefined),
        (text) => dice.pick(familyOf(text) ?? NUMBERS),
      );
    const afterStatement = (text: string): void => edit(this.statement()[1], (end) => `${end} ${text}`);
    const operand = this.operand();
    dice.oneOf(
      () => swap(isName),
      () => swap(isName),
      () => swap((text) => !isName(text)),
      () =>
        edit(
          this.find((text) => /^\.?\d/.test(text)),
          () => dice.pick(NUMBERS),
        ),
      () => edit(operand, () => dice.pick(NUMBERS)),
      () => edit(operand, () => this.nameNear(operand)),
      () =>
        edit(
          operand,
          (text) => `${dice.pick(["-", "!", "~", "&", "*", "*&", "f32", "u32", "vec2", "abs", "array"])}(${text})`,
        ),
      () => edit(operand, (text) => text + dice.pick([".x", ".xy", "[0]", "[4]", " / 0", " << 1", " * 2", " + 0.5"])),
      () => this.cut(...this.statement()),
      () => afterStatement(this.cut(...this.statement())),
      () => afterStatement(dice.pick(STATEMENTS)),
      () => afterStatement(`if bool(${this.nameNear(any)}) { ${dice.pick(STATEMENTS)} }`),
      () => {
        const [first, last] = this.statement();
        const text = this.cut(first, last);
        texts[first] = dice.pick([`${text} ${text}`, `{ ${text} }`, `if bool(${this.nameNear(first)}) { ${text} }`]);
      },
      () =>
        edit(any, (text) =>
          dice.pick(["", `${text} ${text}`, dice.pick(texts), `${text} ${dice.pick([..."(){}[]<>,;:@._"])}`]),
        ),
    );
  }

  toString(): string {
    return this.tokens.map(({ gap }, index) => gap + this.texts[index]).join("");
  }
}

/** The module with `count` changes. */
export function mutateWgsl(tokens: Tokens, dice: Dice, count = 1): string {
  const mutation = new Mutation(tokens, dice);
  for (let i = 0; i < count; i++) mutation.apply();
  return mutation.toString();
}
