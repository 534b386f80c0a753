// The readers number lines as their languages do, which is not always as the editor does. These give a text of the same
// meaning, and with everything in the same place, on which the two agree.

const blank = (text: string): string => " ".repeat(text.length);

const PLAIN_LINE_DIRECTIVE =
  /(?<!\\\n)^[ \t]*#[ \t]*line[ \t]+\d+(?:[ \t]+(?:\d+|"[^"*\n]*"))?(?=[ \t]*(?:$|\/[/*]))/gm;
const LINE_DIRECTIVE = /^[ \t]*#[ \t]*line\b/m;

/** GLSL without its `#line` directives, or nothing if they take more than numbers or the shader can read them. */
export function unnumberedGlsl(text: string): string | undefined {
  if (!LINE_DIRECTIVE.test(text)) return text;
  const rest = text.replace(PLAIN_LINE_DIRECTIVE, blank);
  return LINE_DIRECTIVE.test(rest) || /__(?:LINE|FILE)__/.test(text) ? undefined : rest;
}

/** These end a line of WGSL, but not one of the editor. */
const RARE_BREAK = /[\v\f\u0085\u2028\u2029]/g;

/** WGSL with spaces for its rare line breaks, and for the line comments that those may have ended. */
export function wgslWithPlainBreaks(text: string): string {
  if (text.search(RARE_BREAK) < 0) return text;
  const [inCode, inComment] = [/\/\/[^\n\r\v\f\u0085\u2028\u2029]*|\/\*/g, /\/\*|\*\//g];
  let [result, depth] = ["", 0];
  for (;;) {
    const marks = depth > 0 ? inComment : inCode;
    marks.lastIndex = result.length;
    const found = marks.exec(text);
    if (!found) return (result + text.slice(result.length)).replace(RARE_BREAK, " ");
    const [mark] = found;
    const isLineComment = mark.startsWith("//");
    if (!isLineComment) depth += mark === "/*" ? 1 : -1;
    result += text.slice(result.length, found.index) + (isLineComment ? blank(mark) : mark);
  }
}
