// Runs the examples in the Markdown pages given, or in every README and every page of the manual, of this
// release and of earlier ones.
import { basename, join, relative, resolve, sep } from "node:path";
import { checkExamples } from "./checks/examples.js";
import { checkReleasedExamples } from "./checks/released-examples.js";
import { mapParallel, report } from "./process.js";
import { filesUnder, ROOT } from "./workspace.js";

const RELEASED = join(ROOT, "tools/release/test/fixtures");

const isManual = (page: string): boolean =>
  !page.startsWith(RELEASED) && (basename(page) === "README.md" || page.startsWith(join(ROOT, "docs") + sep));
const given = process.argv.slice(2).map((page) => resolve(page));
const pages = given.length > 0 ? given : filesUnder(ROOT, /\.md$/).filter(isManual);
await mapParallel(pages, async (page) => report(`examples in ${relative(ROOT, page)}`, await checkExamples(page)));
if (given.length === 0) report("examples of earlier releases", await checkReleasedExamples(RELEASED, ROOT));
