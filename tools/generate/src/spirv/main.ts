import { writeFileSync } from "node:fs";
import { GRAMMAR_FOLDER, spirvTables } from "./tables.js";

for (const [name, text] of spirvTables()) writeFileSync(new URL(name, GRAMMAR_FOLDER), text);
