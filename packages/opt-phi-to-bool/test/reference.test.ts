import pass from "@nir/opt-phi-to-bool";
import { checkReferenceCase, referenceCases } from "@nir-tools/pass-tests";
import { test } from "vitest";

for (const entry of referenceCases(new URL("fixtures/", import.meta.url))) {
  test(`${entry.name}: ${entry.shows}`, () => checkReferenceCase(pass, entry));
}
