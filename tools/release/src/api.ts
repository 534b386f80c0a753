// Rewrites the API report of every built package.
import { updateApiReports } from "./checks/api-report.js";
import { findPackages } from "./workspace.js";

for (const subject of findPackages()) await updateApiReports(subject);
