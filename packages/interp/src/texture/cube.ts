/** For each face, the axis and the sign of `sc`, of `tc`, and of the major component. */
const FACES = [
  [2, -1, 1, -1, 0, 1],
  [2, 1, 1, -1, 0, -1],
  [0, 1, 2, 1, 1, 1],
  [0, 1, 2, -1, 1, -1],
  [0, 1, 1, -1, 2, 1],
  [0, -1, 1, -1, 2, -1],
];

/** The face that a direction points at. In a tie z beats y, and y beats x. */
export function faceOf(direction: ArrayLike<number>): number {
  const x = Math.abs(direction[0]);
  const y = Math.abs(direction[1]);
  const z = Math.abs(direction[2]);
  const axis = z >= x && z >= y ? 2 : y >= x ? 1 : 0;
  return axis * 2 + Number(direction[axis] < 0);
}

/** A vector's `sc` (0), `tc` (1) or major component (2), as one face sees it. */
function onFace(face: number, vector: ArrayLike<number>, part: number): number {
  return vector[FACES[face][part * 2]] * FACES[face][part * 2 + 1];
}

/** A direction's s (0) or t (1) on the plane of a face, which the face itself covers from 0 to 1. */
export function faceCoordinate(face: number, direction: ArrayLike<number>, axis: number): number {
  return (0.5 * onFace(face, direction, axis)) / onFace(face, direction, 2) + 0.5;
}

/** The derivative of `faceCoordinate` along a gradient of the direction, by the quotient rule. */
export function faceGradient(
  face: number,
  direction: ArrayLike<number>,
  gradient: ArrayLike<number>,
  axis: number,
): number {
  const major = onFace(face, direction, 2);
  return (
    (0.5 * (onFace(face, gradient, axis) - (onFace(face, direction, axis) * onFace(face, gradient, 2)) / major)) / major
  );
}

/** The face, x and y of the texel that lies just over one edge of a face of `size` texels. */
export function acrossEdge(face: number, x: number, y: number, size: number): [number, number, number] {
  const direction = [0, 0, 0];
  const parts = [(2 * x + 1) / size - 1, (2 * y + 1) / size - 1, 1];
  // Folding the overhang down, rather than projecting it, keeps the texel's place along the edge.
  const over = Math.abs(parts[0]) > 1 ? 0 : 1;
  parts[2] = 2 - Math.abs(parts[over]);
  parts[over] = Math.sign(parts[over]);
  for (const [part, value] of parts.entries()) direction[FACES[face][part * 2]] = value * FACES[face][part * 2 + 1];
  const next = faceOf(direction);
  const [s, t] = [0, 1].map((axis) => Math.floor(faceCoordinate(next, direction, axis) * size));
  return [next, s, t];
}
