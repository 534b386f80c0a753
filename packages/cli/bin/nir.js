#!/usr/bin/env node
// This folder is CommonJS, because starting Node's loader of ES modules would take a tenth of a short run.
require("../dist/launch.cjs").launch(process.argv.slice(2));
