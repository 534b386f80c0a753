// Fits the GLSL that our writer gives to a canvas in a page. It relies on how that writer lays its code out.

/** A page cannot stop a GPU, so a pixel is given up after this many turns of its loops. */
export const MAX_ITERATIONS = 10_000;

const LOOP = /^ *(for|while) \(.*\{$/gm;
const FIRST_OUTPUT = /^layout\(location = 0\) out (?:\w+p )?(\w+) (\w+);/m;

function unusedName(code: string, wanted: string): string {
  return code.includes(wanted) ? unusedName(code, `${wanted}X`) : wanted;
}

/** Gives the code a new `main`, which calls the old one between some statements. */
function around(code: string, before: string, after: string): string {
  const inner = unusedName(code, "inner");
  return `${code.replace(/^void main\(\)/m, `void ${inner}()`)}void main() { ${before} ${inner}(); ${after} }\n`;
}

function bounded(code: string): string {
  const turns = unusedName(code, "turns");
  const loops = code.replace(LOOP, `$& if (++${turns} > ${MAX_ITERATIONS}) { break; }`);
  if (loops === code) return code;
  const declared = loops.replace("precision highp int;", `$& int ${turns} = 0;`);
  return around(declared, "", `if (${turns} > ${MAX_ITERATIONS}) { discard; }`);
}

/** As in the interpreter's pictures, channels that are not written are black and opaque, and integers are bytes. */
function withFullColour(code: string): string {
  const [declaration, type, name] = FIRST_OUTPUT.exec(code) ?? [];
  if (!declaration) return code;
  const pixel = unusedName(code, "pixel");
  const scale = /^[iu]/.test(type) ? "255.0" : "1.0";
  const count = Number(/\d/.exec(type)?.[0] ?? 1);
  const colour = [`${count > 1 ? `vec${count}` : "float"}(${name}) / ${scale}`, ...["0", "0", "1"].slice(count - 1)];
  return around(
    code.replace(declaration, `${type} ${name}; layout(location = 0) out vec4 ${pixel};`),
    `${name} = ${type}(vec4(0, 0, 0, ${scale}));`,
    `${pixel} = vec4(${colour.join(", ")});`,
  );
}

/** A fragment shader that always ends, and writes a whole colour. */
export function forCanvas(code: string): string {
  return withFullColour(bounded(code));
}
