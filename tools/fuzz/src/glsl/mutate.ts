import type { Dice } from "../generate/dice.js";

const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//g;
const TOKEN =
  /\n|#\s*\w+|\.?\d[\w.]*(?:(?<=e)[-+]\d+)?|\w+|"[^"\n]*"|<<=?|>>=?|\+\+|--|&&|\|\||\^\^|[-+*/%<>=!&|^]=|\S/g;

/** Tokens that can stand for each other, with some that the shaders may lack. */
const CLASSES: readonly (readonly [RegExp, string])[] = [
  [/^#/, "#define #undef #if #ifdef #ifndef #elif #else #endif #line #pragma"],
  [/^\.?\d/, "0 1 2 3 4 7 -1 1u 0.0 1.0 1e10 1.5f 0x10 010 2147483648 4294967296 true"],
  [/^(void|bool|u?int|float|double|[biud]?vec\d|d?mat\d(x\d)?)$/, "void bool uint double bvec2 uvec3 mat2 mat3x2"],
  [/^[iu]?(sampler|image|subpassInput)\w*$/, "sampler3D samplerCube isampler2D sampler2DShadow image2D"],
  [
    /^(const|in|out|inout|uniform|buffer|shared|varying|attribute|flat|(low|medium|high)p|(read|write)only|coherent)$/,
    "const inout attribute flat smooth centroid invariant precise lowp highp readonly writeonly",
  ],
  [/^(break|continue|return|discard|if|while|for|switch|else|do|case|default)$/, "break continue discard while do"],
  [/^([-+*/%<>&|^]|[=!<>]=|<<|>>|&&|\|\||\^\^)$/, "% & | ^ << >> ^^ != >="],
  [/^([-+*/%&|^]|<<|>>)?=$/, "%= &= <<= /="],
  [/^(\+\+|--|!|~)$/, "-- ! ~"],
  [/^gl_/, "gl_PointSize gl_FragDepth gl_FrontFacing"],
  [/^([xyzw]{1,4}|[rgba]{1,4}|[stpq]{1,4})$/, "xx wzyx stp xg"],
  [/^\w/, "main length"],
  [/^/, "? : [ ] , ."],
];
const NAMES = CLASSES.length - 2;

interface Token {
  readonly text: string;
  readonly kind: number;
  /** Whether it has space before it, which matters after the name of a macro. */
  readonly isSpaced: boolean;
}

function token(text: string, isSpaced = true): Token {
  return { text, kind: CLASSES.findIndex(([pattern]) => pattern.test(text)), isSpaced };
}

function linesOf(source: string): Token[][] {
  const text = source.replace(/\\\r?\n/g, "").replace(COMMENT, " ");
  const lines: Token[][] = [[]];
  for (const { 0: found, index } of text.matchAll(TOKEN)) {
    if (found === "\n") lines.push([]);
    else lines[lines.length - 1].push(token(found, /\s/.test(text[index - 1] ?? "")));
  }
  return lines.filter((line) => line.length > 0);
}

/** Makes the slips that people make in GLSL: a wrong, missing, doubled or misplaced token or line. */
export class GlslMutator<Sample extends { readonly glsl: string }> {
  private readonly files: Token[][][];
  private readonly vocabulary: Token[][];

  constructor(private readonly samples: readonly Sample[]) {
    this.files = samples.map(({ glsl }) => linesOf(glsl));
    const texts = CLASSES.map(([, extras]) => new Set(extras.split(" ")));
    for (const file of this.files)
      for (const line of file)
        line.forEach(({ text, kind }, i) => {
          // Other shaders' own names would only be undeclared, but many of the functions that they call are built in.
          if (kind !== NAMES || (line[i + 1]?.text === "(" && line[i - 1]?.kind !== 2)) texts[kind].add(text);
        });
    this.vocabulary = texts.map((each) => [...each].map((text) => token(text)));
  }

  private editLine(dice: Dice, lines: readonly Token[][], index: number): Token[] {
    const line = lines[index].slice();
    const at = dice.below(line.length);
    const { kind } = line[at];
    const alike = (): Token => dice.pick(this.vocabulary[kind]);
    const any = (): Token => dice.pick(dice.pick(this.vocabulary));
    const nearby = (): Token => {
      const others = lines.slice(Math.max(index - 15, 0), index + 2).flat();
      return token(dice.pick(others.filter((other) => other.kind === kind)).text);
    };
    const replacement = dice.oneOf<Token[]>(
      ...[alike, alike, alike, nearby, nearby, nearby, any].map((make) => () => [make()]),
      () => [],
      () => [line[at], token(line[at].text)],
      () => [any(), token(line[at].text)],
      () => [...line.splice(at + 1, 1), line[at]].map(({ text }) => token(text)),
    );
    const following = line[at + 1];
    if (following && /^[\w.]/.test(following.text)) line[at + 1] = token(following.text);
    line.splice(at, 1, ...replacement);
    return line;
  }

  mutant(dice: Dice): Sample {
    const chosen = dice.below(this.files.length);
    let lines = this.files[chosen].slice();
    for (let edits = dice.pick([1, 1, 1, 1, 2]); edits > 0 && lines.length > 2; edits--) {
      // Without its version, a shader is in another language.
      const first = lines[0][0].text.endsWith("version") ? 1 : 0;
      const at = dice.between(first, lines.length - 1);
      const near = Math.min(lines.length - 1, Math.max(at + dice.between(-5, 5), first));
      if (dice.percent(80)) lines[at] = this.editLine(dice, lines, at);
      else {
        dice.oneOf(
          () => lines.splice(at, 1),
          () => lines.splice(near, 0, lines[at]),
          () => lines.splice(near, 0, ...lines.splice(at, 1)),
        );
      }
      lines = lines.filter((line) => line.length > 0);
    }
    const spelt = lines.map((line) => line.map(({ text, isSpaced }) => (isSpaced ? ` ${text}` : text)).join(""));
    return { ...this.samples[chosen], glsl: `${spelt.join("\n").trim()}\n` };
  }
}
