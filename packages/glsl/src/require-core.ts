import { requireCore, type Shader } from "@nir/core";

/** What each public function calls first. It holds the package's one mention of the oldest core that it works with. */
export function checkCore(shader: Shader): void {
  requireCore(shader, "@nir/glsl", "next");
}
