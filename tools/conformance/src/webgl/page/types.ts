// Runs in the browser: what WebGL's names of types mean.
type Gl = WebGL2RenderingContext;

/** Sets a uniform, or a whole array of them. */
export interface UniformSetter {
  (location: WebGLUniformLocation, values: number[]): void;
  readonly components: number;
}

interface Shape {
  readonly base: GLenum;
  readonly columns: number;
  readonly rows: number;
}

/** The shape of a scalar, vector or matrix type. A sampler has none. */
function shapeOf(gl: Gl, type: GLenum): Shape | undefined {
  const constants = gl as unknown as Record<string, GLenum>;
  for (const name of ["FLOAT", "INT", "UNSIGNED_INT", "BOOL"]) {
    for (let rows = 1; rows <= 4; rows++) {
      const base = constants[name];
      if (type === (rows === 1 ? base : constants[`${name}_VEC${rows}`])) return { base, columns: 1, rows };
      for (let columns = 2; columns <= 4; columns++) {
        if (type === constants[`${name}_MAT${matrixSuffix(columns, rows)}`]) return { base, columns, rows };
      }
    }
  }
  return undefined;
}

function matrixSuffix(columns: number, rows: number): string {
  return columns === rows ? `${rows}` : `${columns}x${rows}`;
}

export function attributeShape(gl: Gl, type: GLenum): Shape {
  return shapeOf(gl, type)!;
}

/** There is none for a sampler. */
export function uniformSetter(gl: Gl, type: GLenum): UniformSetter | undefined {
  const shape = shapeOf(gl, type);
  if (!shape) return undefined;
  const { base, columns, rows } = shape;
  const methods = gl as unknown as Record<string, (...args: unknown[]) => void>;
  const letter = base === gl.FLOAT ? "f" : base === gl.UNSIGNED_INT ? "ui" : "i";
  const set = (location: WebGLUniformLocation, values: number[]): void =>
    columns > 1
      ? methods[`uniformMatrix${matrixSuffix(columns, rows)}fv`](location, false, values)
      : methods[`uniform${rows}${letter}v`](location, values);
  return Object.assign(set, { components: columns * rows });
}
