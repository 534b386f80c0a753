import type { Results, Scene } from "../scene/scene.js";
export function interpret(_module: Uint8Array, _scene: Scene): Results | string {
  return new Map();
}
