// How source text gives its language away. This imports no reader, so that telling formats apart loads none.

/** The languages whose source text can be read. */
export type SourceLanguage = "wgsl";

interface Signs {
  readonly language: SourceLanguage;
  readonly extension: RegExp;
  /** Matched outside comments. */
  readonly content: RegExp;
}

/** Content is tried in this order. */
const SIGNS: readonly Signs[] = [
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
  return SIGNS.find(({ extension }) => extension.test(fileName ?? ""))?.language;
}

/** The source language that a text looks like. */
export function languageOfText(text: string): SourceLanguage | undefined {
  const code = text.replace(COMMENT, " ");
  return SIGNS.find(({ content }) => content.test(code))?.language;
}
