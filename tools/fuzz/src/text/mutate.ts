import type { Dice } from "../generate/dice.js";

const TOKEN = /%\w+|\.[a-pw-z]+\b|@?[\w#$-]+|\S/g;
const EXTREMES = ["0", "1", "-1", "2", "3", "5", "16", "17", "64", "255", "65536", "2147483648", "4294967295", "1e99"];
const NOISE = ["\0", "\r", "\n", "\t", '"', "\\", "/*", "//", "\ud800", "é", "{", "}", "(", ")", "[", "]", "<", ","];

/** The tokens of a text that can stand for each other have the same class. */
function classOf(token: string, before: string): string {
  if (/^[%@.$]/.test(token)) return token[0];
  if (/^b\d+$/.test(token)) return "block";
  if (/^0x/.test(token)) return `bits ${token.length}`;
  if (/vec|mat|sampler|texture\d|image\d|^u?int$|^float$/.test(token)) return "type";
  return /^\w/.test(token) ? `after ${before.replace(/\d+/g, "")} ${/^\d/.test(token)}` : "mark";
}

function tokensOf(line: string): { text: string; at: number; kind: string }[] {
  const found = [...line.replace(/\/\/.*/, "").matchAll(TOKEN)];
  return found.map(({ 0: text, index: at }, i) => ({ text, at, kind: classOf(text, found[i - 1]?.[0] ?? "") }));
}

/** Damages texts, with pieces of the others, in ways that often leave them readable. */
export class Mutator {
  private readonly files: string[][];
  private readonly classes = new Map<string, string[]>();

  constructor(texts: readonly string[]) {
    this.files = texts.map((text) => text.split("\n").filter((line) => !/^\s*(\/\/|$)/.test(line)));
    const classes = new Map<string, Set<string>>();
    for (const { text, kind } of this.files.flat().flatMap(tokensOf)) {
      classes.set(kind, (classes.get(kind) ?? new Set<string>()).add(text));
    }
    for (const [kind, members] of classes) this.classes.set(kind, [...members]);
  }

  private editLine(dice: Dice, lines: readonly string[], index: number): string {
    const line = lines[index];
    const tokens = tokensOf(line);
    if (!tokens.length) return line;
    const { text, at, kind } = dice.pick(tokens);
    const alike = (): string => dice.pick(this.classes.get(kind) ?? NOISE);
    const nearby = (): string => {
      const others = lines.slice(Math.max(0, index - 12), index).flatMap(tokensOf);
      return dice.pick([text, ...others.filter((other) => other.kind === kind).map((other) => other.text)]);
    };
    const extreme = (): string => text.replace(/0x\w+|\d+/, dice.pick(EXTREMES));
    const replacement = dice.oneOf(alike, alike, alike, nearby, nearby, extreme, extreme, () =>
      dice.pick(["", text + dice.pick(NOISE), `${text}[${dice.pick(EXTREMES)}]`, text.repeat(2000)]),
    );
    return line.slice(0, at) + replacement + line.slice(at + text.length);
  }

  mutant(dice: Dice): string {
    const lines = dice.pick(this.files).slice();
    for (let edits = dice.pick([1, 1, 1, 2, 2, 4]); edits > 0 && lines.length > 1; edits--) {
      const at = dice.below(lines.length);
      const near = Math.min(lines.length - 1, at + dice.between(1, 6));
      const edit = (): unknown => lines.splice(at, 1, this.editLine(dice, lines, at));
      const wrap = (open: string, close: string): unknown =>
        lines.splice(at, near - at, open, ...lines.slice(at, near), close);
      if (dice.percent(60)) edit();
      else {
        dice.oneOf(
          () => lines.splice(at, dice.pick([1, 1, 1, 5, lines.length])),
          () => lines.splice(near, 0, lines[at]),
          () => lines.splice(near, 0, ...lines.splice(at, 1)),
          () => lines.splice(at, 0, dice.pick(dice.pick(this.files))),
          () => lines.splice(at, 0, dice.pick(["break", "continue", "return", "halt", "@terminate", "call main"])),
          () => wrap("loop {", dice.pick(["}", "break\n}", "} continue {\nbreak\n}"])),
          () =>
            lines.splice(0, lines.length, ...lines.map((line) => line.replaceAll(...this.renaming(dice, lines[at])))),
        );
      }
    }
    return lines.join("\n");
  }

  /** A change to make all through a text, which keeps a declaration and its uses in step. */
  private renaming(dice: Dice, line: string): [string, string] {
    const tokens = tokensOf(line);
    const { text, kind } = tokens.length ? dice.pick(tokens) : { text: "main", kind: "" };
    return [text, dice.pick(/^\d+$/.test(text) ? EXTREMES : (this.classes.get(kind) ?? NOISE))];
  }
}
