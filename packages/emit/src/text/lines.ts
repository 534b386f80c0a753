/** A line, or the lines of a block, which are indented one level further. */
export type Statement = string | Statement[];

function indent(statements: readonly Statement[], prefix: string, lines: string[]): void {
  for (const statement of statements) {
    if (typeof statement === "string") lines.push(statement && prefix + statement);
    else indent(statement, `${prefix}  `, lines);
  }
}

/** A space matters between two words, and where two operators would run together. */
function squeeze(text: string): string {
  return text.replace(/\s+/g, (space, at: number) => {
    const pair = (text[at - 1] ?? "") + (text[at + space.length] ?? "");
    return /^([\w\x80-\uffff]{2}|--|>=|&&|<<|>>|\/\*)$/.test(pair) ? " " : "";
  });
}

export function formatStatements(statements: readonly Statement[], minify: boolean): string {
  const lines: string[] = [];
  indent(statements, "", lines);
  const text = `${lines
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim()}\n`;
  return minify ? squeeze(text.replace(/,\s+}/g, "}")) : text;
}
