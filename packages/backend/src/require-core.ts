import { requireCore, type Shader } from "@nir/core";

/** What each public function calls first. It holds the package's one mention of the oldest core that it works with. */
export function checkShader(shader: Shader): void {
  requireCore(shader, "@nir/backend", "next");
}
