// How source text gives its language away. This imports no reader, so that telling formats apart loads none.

/** The languages whose source text can be read. */
export type SourceLanguage = "wgsl" | "glsl";

interface Signs {
  readonly language: SourceLanguage;
  readonly extension: RegExp;
  /** Matched outside comments. */
  readonly content: RegExp;
}

/** The stage of GLSL, by glslang's extensions, with or without a further `.glsl`. */
const STAGES: Readonly<Record<string, string>> = {
  vert: "vertex",
  frag: "fragment",
  comp: "compute",
  geom: "geometry",
  tesc: "tessellation control",
  tese: "tessellation evaluation",
  task: "task",
  mesh: "mesh",
  rgen: "ray generation",
  rint: "intersection",
  rahit: "any-hit",
  rchit: "closest-hit",
  rmiss: "miss",
  rcall: "callable",
};

/** The stage that the name of a GLSL file stands for. */
export function stageOfName(fileName = ""): string | undefined {
  const extension = /\.(\w+?)(?:\.glsl)?$/i.exec(fileName)?.[1].toLowerCase() ?? "";
  return Object.hasOwn(STAGES, extension) ? STAGES[extension] : undefined;
}

/** Content is tried in this order. */
const SIGNS: readonly Signs[] = [
  {
    language: "glsl",
    extension: /\.glsl$/i,
    content:
      /^\s*#[ \t]{0,9}version\s{1,9}\d|^(?!\s*<)[\s\S]*?\b(?:void(?<!\]\s{0,9}void)\s{1,9}main\s{0,9}\(\s{0,9}(?:void\s{0,9})?\)\s{0,99}\{|precision\s{1,9}(?:low|medium|high)p\b)/,
  },
  {
    language: "wgsl",
    extension: /\.wgsl$/i,
    content:
      /@\s{0,9}(?:(?:vertex|fragment|compute)\b|(?:group|location|builtin)\s{0,9}\()|\bfn\s{1,9}[^\s(]{1,200}\s{0,9}\(|\bvar\s{0,9}<|: {0,9}(?:[fiu]32|vec[234][<fiuh]|mat[234]x[234][<fh])/,
  },
];

const COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;

/** The source language that a file's extension names. */
export function languageOfName(fileName: string | undefined): SourceLanguage | undefined {
  if (stageOfName(fileName)) return "glsl";
  return SIGNS.find(({ extension }) => extension.test(fileName ?? ""))?.language;
}

/** The source language that a text looks like. */
export function languageOfText(text: string): SourceLanguage | undefined {
  const code = text.replace(COMMENT, " ");
  return SIGNS.find(({ content }) => content.test(code))?.language;
}
