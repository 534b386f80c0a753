// Runs before `changeset version`.
import { addImpliedChangesets } from "./changesets.js";
import { ROOT } from "./workspace.js";

addImpliedChangesets(ROOT);
