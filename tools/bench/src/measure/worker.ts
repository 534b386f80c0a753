// Runs the task that its arguments name, and prints the result.
import { type Tasks, tasks } from "./tasks.js";

const [name, args] = process.argv.slice(2);
const task = tasks[name as keyof Tasks] as (...args: unknown[]) => unknown;
console.log(JSON.stringify(await task(...JSON.parse(args))));
