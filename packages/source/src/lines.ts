/** A place in a text. Lines and columns count from 1, and columns in UTF-16 code units, as WebGPU counts them. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** What ends a line in WGSL. */
export const UNICODE_LINE_BREAKS: RegExp = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/g;

/** What ends a line in GLSL. */
export const ASCII_LINE_BREAKS: RegExp = /\r\n|[\n\r]/g;

/** A text whose offsets can be turned into lines and columns. Its lines are found when the first is asked for. */
export class SourceText {
  private bounds: number[] | undefined = undefined;

  constructor(
    readonly text: string,
    readonly file?: string,
    private readonly lineBreaks: RegExp = UNICODE_LINE_BREAKS,
  ) {}

  /** The start and the end of each line, in turn. An editor shows no byte-order mark, so it is in no line. */
  private lineBounds(): number[] {
    if (this.bounds) return this.bounds;
    const bounds = [this.text.charCodeAt(0) === 0xfeff ? 1 : 0];
    for (const found of this.text.matchAll(this.lineBreaks)) bounds.push(found.index, found.index + found[0].length);
    bounds.push(this.text.length);
    this.bounds = bounds;
    return bounds;
  }

  position(offset: number): Position {
    const bounds = this.lineBounds();
    let low = 0;
    for (let high = bounds.length / 2 - 1; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if (bounds[2 * middle] <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: Math.max(offset - bounds[2 * low], 0) + 1 };
  }

  /** The text of a line, without its break. */
  line(line: number): string {
    const bounds = this.lineBounds();
    return this.text.slice(bounds[2 * line - 2], bounds[2 * line - 1]);
  }
}
