// JSON.parse says where a fault is only on some engines, hides a repeated key and rounds 64-bit integers, so inputs
// have a reader of their own.
import { NirError } from "@nir/core";
import { quote } from "../machine/fault.js";
import type { Inputs } from "./format.js";
import { InputsError, type Path, validateInputs } from "./validate.js";

const MAX_DEPTH = 16;
const SCALAR = /-?(?:0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?(?![\w.])|true\b|false\b|null\b|"(?:[^"\\\n]|\\.){0,4096}"/y;

class JsonReader {
  private at = 0;
  private readonly path: (string | number)[] = [];

  /** With a `target`, reading stops at the value with that path, by throwing `reason`. */
  constructor(
    private readonly text: string,
    private readonly target?: { readonly path: Path; readonly reason: string },
  ) {}

  read(): unknown {
    const value = this.value();
    if (this.peek()) this.unexpected("the end");
    return value;
  }

  private fail(reason: string, at = this.at): never {
    const lines = this.text.slice(0, at).split(/\r\n?|\n/);
    throw new NirError("input", reason, { line: lines.length, column: lines[lines.length - 1].length + 1 });
  }

  private unexpected(wanted: string): never {
    const [found] = /^[\w.+-]{1,20}|^./su.exec(this.text.slice(this.at, this.at + 21)) ?? [];
    let hint = "";
    if (found === "/" || found === "#") hint = "; JSON has no comments";
    else if (/^['‘’“”]/.test(found ?? "")) hint = '; JSON takes plain double quotes (")';
    else if (/^(0x|NaN|-?Infinity)/.test(found ?? "")) hint = "; put such a number in quotes";
    else if (/^[\]}]/.test(found ?? "") && this.text.slice(0, this.at).trimEnd().endsWith(","))
      hint = "; JSON has no comma after the last item";
    this.fail(`not JSON: expected ${wanted}, found ${found ? quote(found) : "the end"}${hint}`);
  }

  private peek(): string {
    while (/[ \t\r\n]/.test(this.text.charAt(this.at))) this.at++;
    return this.text.charAt(this.at);
  }

  private take(character: string): boolean {
    if (this.peek() !== character) return false;
    this.at++;
    return true;
  }

  private scalar(wanted: string): unknown {
    SCALAR.lastIndex = this.at;
    const [token, fraction, exponent] = SCALAR.exec(this.text) ?? this.unexpected(wanted);
    let value: unknown;
    try {
      value = JSON.parse(token);
    } catch {
      this.fail("not JSON: this string has a control character or a bad escape");
    }
    this.at += token.length;
    const isWide = typeof value === "number" && !fraction && !exponent && !Number.isSafeInteger(value);
    return isWide && token.length < 400 ? BigInt(token) : value;
  }

  private value(): unknown {
    const { path, target } = this;
    this.peek();
    if (target?.path.length === path.length && target.path.every((key, i) => key === path[i])) this.fail(target.reason);
    if (path.length > MAX_DEPTH) this.fail(`inputs are not nested more than ${MAX_DEPTH} deep`);
    if (this.take("[")) return [...this.items("]", (index) => index).values()];
    if (!this.take("{")) return this.scalar("a value");
    return Object.fromEntries(this.items("}", () => this.key()));
  }

  private key(): string {
    if (this.peek() !== '"') this.unexpected("a key in quotes");
    const key = this.scalar("a key in quotes") as string;
    if (!this.take(":")) this.unexpected('":"');
    return key;
  }

  private items(end: string, readKey: (index: number) => string | number): Map<string | number, unknown> {
    const items = new Map<string | number, unknown>();
    if (this.take(end)) return items;
    do {
      this.peek();
      const start = this.at;
      const key = readKey(items.size);
      if (items.has(key)) this.fail(`the key ${quote(`${key}`)} is given twice`, start);
      if (items.size >= 2 ** 24 - 1) this.fail(`a list may have ${items.size} items`);
      this.path.push(key);
      items.set(key, this.value());
      this.path.pop();
    } while (this.take(","));
    if (!this.take(end)) this.unexpected(`"," or "${end}"`);
    return items;
  }
}

/** Reads inputs from JSON text. An error names the line and column of the first thing that is wrong. */
export function parseInputs(json: string): Inputs {
  if (typeof json !== "string") throw new NirError("usage", "parseInputs takes the text of a JSON file");
  const text = json.replace(/^\uFEFF/, "");
  const inputs = new JsonReader(text).read();
  try {
    validateInputs(inputs);
    return inputs;
  } catch (error) {
    if (error instanceof InputsError) new JsonReader(text, error).read();
    throw error;
  }
}

function scalarJson(value: unknown): string {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? `${value}` : `"${value}"`;
  if (typeof value === "number")
    return Object.is(value, -0) ? "-0.0" : Number.isFinite(value) ? `${value}` : `"${value}"`;
  // Escaping all but plain ASCII keeps a shader's text from acting on a terminal.
  return JSON.stringify(value ?? null).replace(/[^ -~]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

function write(value: unknown, indent: string | undefined): string {
  if (typeof value !== "object" || !value) return scalarJson(value);
  if (value instanceof Uint8Array) return write({ u8: [...value] }, indent);
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  const members = isList ? Array.from(value as unknown[]) : Object.values(value).filter((item) => item !== undefined);
  const nested = indent !== undefined && members.some((item) => typeof item === "object" && item);
  const inner = nested ? `${indent}  ` : undefined;
  const items = isList
    ? members.map((item) => write(item, inner))
    : Object.entries(value).flatMap(([key, item]) =>
        item === undefined ? [] : [`${scalarJson(key)}: ${write(item, inner)}`],
      );
  const body = nested ? `\n${inner}${items.join(`,\n${inner}`)}\n${indent}` : items.join(", ");
  return isList ? `[${body}]` : `{${body}}`;
}

/** Writes inputs or results as JSON, on one line if `compact`. NaN, infinities and large integers become strings. */
export function formatJson(value: object, { compact = false }: { readonly compact?: boolean } = {}): string {
  return write(value, compact ? undefined : "");
}
