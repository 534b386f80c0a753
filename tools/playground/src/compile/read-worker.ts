// Turns an opened SPIR-V file into NIR text, which loses nothing and can be edited and shared.
import { readShaders } from "@nir/compiler";
import { print } from "@nir/core";
import { serve } from "../state/worker-call.js";

serve((bytes: Uint8Array): string =>
  readShaders(bytes, { dump: "all" })
    .map((shader) => print(shader))
    .join("\n"),
);
