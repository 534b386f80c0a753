// The query of an import, as in "./lit.frag?to=glsl&define=LIGHTS=4".
import { NirError, suggestion } from "@nir/core";
import { checkShaderOptions, type ShaderOptions } from "./options.js";

/** The queries that ask a bundler, or another plugin, for the file as it is. */
export const FOREIGN_QUERY = /(?:^|[?&])(?:raw|url|inline|no-inline)(?:[=&]|$)/;

/** What Vite's server adds to a query. */
const ADDED = /^(?:import=?|t=\d+|v=\w+)$/;

const SWITCHES = ["optimize", "minify", "sourceMap", "flipY", "keepInterface", "ignorePointSize"];
const WORDS = ["to", "stage", "link", "renderTarget", "targetEnv"];
const LISTS = ["entry", "keep"];
const KEYS = [...WORDS, ...LISTS, "define", "constant", ...SWITCHES];

/** An import of a shader. */
export interface Request {
  readonly path: string;
  /** As the user wrote it, without its `?`. */
  readonly query: string;
}

/** Splits an id after the first match of `pattern`, a shader's extension, since a folder's name may hold a `?` too. */
export function splitId(id: string, pattern: RegExp): [path: string, query: string] {
  const start = id.indexOf("?", id.search(pattern));
  return start < 0 ? [id, ""] : [id.slice(0, start), id.slice(start + 1)];
}

export function parseRequest(id: string, pattern: RegExp): Request {
  const [path, query] = splitId(id, pattern);
  const parts = query.split("&").filter((part) => part && !ADDED.test(part));
  return { path, query: parts.join("&") };
}

function splitAt(text: string, mark: string): [before: string, after?: string] {
  const at = text.indexOf(mark);
  return at < 0 ? [text] : [text.slice(0, at), text.slice(at + 1)];
}

function refuse(reason: string): never {
  throw new NirError("usage", reason);
}

/** Unlike a form's decoding, this leaves `+` alone, which a macro or an exponent may hold. */
function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return refuse(`the query has a stray % in ${JSON.stringify(text)}; write it as %25`);
  }
}

function constantValue(name: string, text = ""): number | boolean {
  if (text === "true" || text === "false") return text === "true";
  if (text.trim() && !Number.isNaN(Number(text))) return Number(text);
  return refuse(`the constant ${name} needs a number, true or false, as in ?constant=${name}=1`);
}

function addOnce<Value>(table: Map<string, Value>, name: string, value: Value): void {
  if (table.has(name)) refuse(`the query gives ${name} twice`);
  table.set(name, value);
}

/** The options that a query stands for. */
export function queryOptions(query: string): ShaderOptions {
  const options = new Map<string, unknown>();
  const defines = new Map<string, string>();
  const constants = new Map<string, number | boolean>();
  for (const part of query ? query.split("&") : []) {
    const [key, value = ""] = splitAt(decode(part), "=");
    const [name, setting] = splitAt(value, "=");
    if (!KEYS.includes(key)) {
      const hint = suggestion(key, KEYS) || `; it takes ${KEYS.join(", ")}`;
      refuse(`a shader's query has no key ${JSON.stringify(key)}${hint}`);
    }
    if (SWITCHES.includes(key)) addOnce(options, key, value === "false" ? false : !value || value === "true" || value);
    else if (!value) refuse(`the query's ${key} needs a value`);
    else if (key === "define") addOnce(defines, name, setting ?? "1");
    else if (key === "constant") addOnce(constants, name, constantValue(name, setting));
    else if (LISTS.includes(key)) options.set(key, [options.get(key) ?? [], value.split(",")].flat());
    else addOnce(options, key, value);
  }
  const result = {
    ...Object.fromEntries(options),
    defines: Object.fromEntries(defines),
    constants: Object.fromEntries(constants),
  };
  checkShaderOptions(result);
  return result;
}
