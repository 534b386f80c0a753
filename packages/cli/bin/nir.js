#!/usr/bin/env node
// CommonJS, by the package.json beside it: starting Node's loader of ES modules is a large part of a short run.

// Node 22.1 and later can keep the compiled code between runs. That must be asked for before the code is loaded.
require("node:module").enableCompileCache?.();
const { main } = require("../dist/main.cjs");
// It stays Node's status for an await that never settles, if the command should come to one.
process.exitCode = 13;
main(process.argv.slice(2)).then((status) => {
  process.exitCode = status;
});
