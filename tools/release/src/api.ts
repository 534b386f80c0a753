// Rewrites the API reports of the built packages that are named, or of all.
import { updateApiReports } from "./checks/api-report.js";
import { findPackages } from "./workspace.js";

const names = process.argv.slice(2);
for (const subject of findPackages()) {
  if (names.length === 0 || names.includes(subject.manifest.name)) await updateApiReports(subject);
}
