// Runs each scenario on Dawn, as it is and optimised and minified, and compiles the expected outputs.
import { judgeExpectedOutputs } from "../pipelines/expected.js";
import { SCENARIOS } from "../pipelines/scenarios.js";

let failed = 0;
for (const [name, scenario] of Object.entries(SCENARIOS)) {
  for (const optimize of [false, true]) {
    try {
      await scenario({ to: "wgsl", optimize, minify: optimize });
    } catch (error) {
      failed++;
      console.log(`FAIL ${name}${optimize ? ", with -O and --minify" : ""}: ${(error as Error).message}`);
    }
  }
}
console.log(`\nPipelines on Dawn: ${Object.keys(SCENARIOS).length} scenarios, each in two forms; ${failed} failed`);
failed += await judgeExpectedOutputs();
// Dawn keeps the process alive.
process.exit(failed ? 1 : 0);
