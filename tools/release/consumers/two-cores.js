// Usage: node two-cores.js PASS_PACKAGE, with an older core installed as older-core.
import assert from "node:assert/strict";
import { coreVersion } from "@nir/core";
import * as older from "older-core";

const { default: pass } = await import(process.argv[2]);
const shader = older.createShader("fragment");
assert.notEqual(older.coreVersion, coreVersion);
assert.throws(() => pass.run(shader, {}), /two copies of @nir\/core.*npm dedupe/);
assert.throws(
  () => older.requireCore(shader, "a-newer-pass", coreVersion),
  /needs @nir\/core .* or later.*npm install/,
);
