import { BATCH_OPTIONS, runBatch } from "../batch/batch.js";
import type { Command } from "../command-line/command.js";
import { READ_OPTIONS } from "../command-line/shared-options.js";
import { expandInputs } from "../files/inputs.js";
import { counted } from "../terminal/columns.js";
import { printMessage } from "../terminal/streams.js";

export const command: Command = {
  usage: ["validate INPUT... [OPTIONS]"],
  description: "Reads each input and checks its IR. Every fault is marked in the printed shader.",
  options: { ...READ_OPTIONS, ...BATCH_OPTIONS },
  async run(args) {
    const { files, errors } = expandInputs(args.positionals);
    const status = await runBatch(args, { task: "validate", jobs: files, errors });
    if (status === 0) printMessage(`${counted(files.length, "file")} valid`);
    return status;
  },
};
