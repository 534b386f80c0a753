// An outside pass in a project that need not have installed core itself.
import { definePass, requireCore } from "@nir/core";

export default definePass({
  name: "rename",
  summary: "Renames the entry point",
  run(shader) {
    requireCore(shader, "rename");
    shader.entryPoint.name = "renamed";
    return true;
  },
});
