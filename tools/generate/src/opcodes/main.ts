import { writeFileSync } from "node:fs";
import { opcodePage, PAGE } from "./page.js";

writeFileSync(PAGE, opcodePage());
