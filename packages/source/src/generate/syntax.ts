// Spells data as JavaScript and TypeScript. Whatever comes from a shader goes through here, and so stays text.

/** A part of the generated module. */
export interface Piece {
  /** TypeScript whose types stand between `«` and `»`, so that they can be left out. */
  readonly code: string;
  /** What it adds to a declaration file. */
  readonly declaration?: string;
}

/** What could end a `<script>`, a line or a type's marks, or be taken for a source map's comment. */
const UNSAFE = /<(?=[/!])|[«»\u2028\u2029]|(?<=\/[/*])[#@]/g;

/** Text as a JavaScript string, spelt as generated modules spell it. */
export function stringLiteral(text: string): string {
  return JSON.stringify(text).replace(UNSAFE, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

const isPlain = (name: string): boolean => /^[A-Za-z_]\w*$/.test(name);

export function propertyKey(name: string): string {
  // In an object literal, only the computed form of this name makes a property.
  if (name === "__proto__") return `["${name}"]`;
  return isPlain(name) ? name : stringLiteral(name);
}

export function propertyAccess(object: string, name: string): string {
  return isPlain(name) ? `${object}.${name}` : `${object}[${stringLiteral(name)}]`;
}

const LINE_WIDTH = 100;

/** Plain data as an expression, or with `isType` as the type that `as const` would give it. */
export function literal(value: unknown, isType: boolean, indent = ""): string {
  if (typeof value === "string") return stringLiteral(value);
  if (typeof value === "number" && isType && !Number.isFinite(value)) return "number";
  if (typeof value !== "object" || value === null) return String(value);
  const inner = `${indent}  `;
  const readonly = isType ? "readonly " : "";
  const isList = Array.isArray(value);
  const items = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => (isList ? "" : `${readonly}${propertyKey(key)}: `) + literal(item, isType, inner));
  const [open, close] = isList ? [`${readonly}[`, "]"] : ["{", "}"];
  const line = items.join(", ");
  if (line.length + indent.length > LINE_WIDTH)
    return `${open}\n${items.map((item) => `${inner}${item},\n`).join("")}${indent}${close}`;
  return isList || !line ? open + line + close : `{ ${line} }`;
}

export function exportedData(comment: string, name: string, value: object): Piece {
  return {
    code: `/** ${comment} */\nexport const ${name} = ${literal(value, false)}« as const»;`,
    declaration: `/** ${comment} */\nexport declare const ${name}: ${literal(value, true)};`,
  };
}

export function exportedType(declaration: string): Piece {
  return { code: `«${declaration}»`, declaration };
}

/** `signature` has its types marked, and may give parameters the default 0 or `{}`. */
export function exportedFunction(comment: string, signature: string, body: readonly string[]): Piece {
  const declared = signature.replace(/«(:[^»]*)» = (?:0|\{\})/g, "?$1").replace(/[«»]/g, "");
  return {
    code: `/** ${comment} */\nexport ${localFunction(signature, body).code}`,
    declaration: `/** ${comment} */\nexport declare function ${declared};`,
  };
}

export function localFunction(signature: string, body: readonly string[]): Piece {
  return { code: `function ${signature} {\n${body.map((line) => `  ${line}\n`).join("")}}` };
}
