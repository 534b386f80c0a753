import { ASCII_LINE_BREAKS, createDiagnostic, formatDiagnostics, nearestName, SourceText } from "@nir/source";
import { expect, test } from "vitest";

test("lines end at each kind of break, and a byte-order mark takes no column", () => {
  const text = "\ufeffa\r\nb\rc\u2028d\n";
  const source = new SourceText(text);
  expect([..."abcd"].map((letter) => source.position(text.indexOf(letter)))).toEqual(
    [1, 2, 3, 4].map((line) => ({ line, column: 1 })),
  );
  expect([1, 2, 5].map((line) => source.line(line))).toEqual(["a", "b", ""]);
  expect(source.position(text.length)).toEqual({ line: 5, column: 1 });
  expect(new SourceText(text, undefined, ASCII_LINE_BREAKS).position(text.indexOf("d"))).toEqual({
    line: 3,
    column: 3,
  });
});

test("the mark stands under its span, past tabs and astral characters, and notes follow", () => {
  const source = new SourceText("first\n\t𝑥 = wrong;", "a.wgsl");
  const note = (offset, message) => createDiagnostic(source, "info", message, offset, 5);
  const error = createDiagnostic(source, "error", "no", 12, 5, [note(12, "here"), note(0, "there")]);
  expect(error).toMatchObject({ file: "a.wgsl", line: 2, column: 7, offset: 12, length: 5 });
  expect(formatDiagnostics([error]).split("\n")).toEqual([
    "a.wgsl:2:7: error: no",
    " 2 | \t𝑥 = wrong;",
    "   | \t    ^^^^^",
    "  note: here",
    "a.wgsl:1:1: note: there",
    " 1 | first",
    "   | ^^^^^",
  ]);
});

test("a long line is cut around the span", () => {
  const source = new SourceText(`${"a".repeat(5000)}HERE${"b".repeat(5000)}`);
  const [, line, mark] = formatDiagnostics([createDiagnostic(source, "warning", "odd", 5000, 4)]).split("\n");
  expect(line.length).toBeLessThan(200);
  expect(mark.indexOf("^^^^")).toBe(line.indexOf("HERE"));
});

test("a terminal's escapes are not passed on", () => {
  const source = new SourceText("\u001b[2J\u202e", "\u001b.wgsl");
  const text = formatDiagnostics([createDiagnostic(source, "error", "bad \u001b", 0, 1)]);
  expect([text.includes("\u001b"), text.includes("\u202e")]).toEqual([false, false]);
});

test.each([
  ["nromal", "normal"],
  ["POSITION", "position"],
  ["positon", "position"],
  ["q", undefined],
  ["colour_space", undefined],
])("the name nearest to %s is %s", (name, meant) => {
  expect(nearestName(name, ["x", "normalize", "normal", "position"])).toBe(meant);
});
