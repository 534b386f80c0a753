import { StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { clike, shader } from "@codemirror/legacy-modes/mode/clike";
import type { Extension } from "@codemirror/state";
import { classHighlighter } from "@lezer/highlight";

export type Language = "glsl" | "nir" | "spirv" | "wgsl";

type Tokens = readonly (readonly [pattern: RegExp, style: string | null])[];

const NIR_TOKENS: Tokens = [
  [/^\/\/.*/, "comment"],
  [/^"(\\.|[^"])*"/, "string"],
  [/^%\w+(\.\w+)?/, null],
  [/^@\w+/, "typeName"],
  [/^(impl|block|if|else|loop|continue|break|return|halt|phi|shader|decl_\w+)\b/, "keyword"],
  [/^-?\d[\w.]*/, "number"],
];

const SPIRV_TOKENS: Tokens = [
  [/^;.*/, "comment"],
  [/^"(\\.|[^"])*"/, "string"],
  [/^Op(Function(End)?|Label|Branch\w*|Switch|\w+Merge|Return\w*)\b/, "keyword"],
  [/^Op\w+/, "typeName"],
  [/^[-!]?\d\S*/, "number"],
  [/^(\S+|\s+)/, null],
];

function spirvToken(stream: StringStream): string | null {
  return SPIRV_TOKENS.find(([pattern]) => stream.match(pattern))![1];
}

function nirToken(stream: StringStream): string | null {
  for (const [pattern, style] of NIR_TOKENS) if (stream.match(pattern)) return style;
  const isOpcode = /%\w+ = (\(\w+\))?$/.test(stream.string.slice(0, stream.pos));
  if (stream.match(/^\w+/)) return isOpcode ? "typeName" : null;
  stream.next();
  return null;
}

function wordSet(words: string): Record<string, boolean> {
  return Object.fromEntries(words.split(" ").map((word) => [word, true]));
}

const LANGUAGES: Readonly<Record<Language, Extension>> = {
  glsl: StreamLanguage.define(shader),
  nir: StreamLanguage.define({ token: nirToken }),
  spirv: StreamLanguage.define({ token: spirvToken }),
  wgsl: StreamLanguage.define(
    clike({
      name: "wgsl",
      keywords: wordSet(
        "alias break case const const_assert continue continuing default diagnostic discard else enable fn for if let loop override requires return struct switch var while",
      ),
      atoms: wordSet("true false"),
      hooks: { "@": (stream: StringStream): string | false => stream.eatWhile(/\w/) && "meta" },
      types: (word: string): boolean =>
        /^([fiu]32|f16|bool|array|atomic|ptr|(vec|mat)\d\w*|texture_\w+|sampler\w*)$/.test(word),
    } as never),
  ),
};

/** Syntax colouring, by classes that the style sheet gives a colour in each theme. */
export function highlighting(language: Language): Extension {
  return [LANGUAGES[language], syntaxHighlighting(classHighlighter)];
}
