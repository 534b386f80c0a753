import { printTable } from "@nir-tools/conformance";
import type { Session, ShaderSet } from "../session.js";
import { verdict } from "./format.js";

const COPY_TARGET = 10;

export function reportRegisters(session: Session, sets: readonly ShaderSet[]): void {
  const rows = sets.map(({ name, folder }) => {
    const { shaders, phiSources, copies, constants, pressureBefore, pressureAfter } = session.measure(
      "countRegisters",
      folder,
    );
    const share = (100 * copies) / (phiSources || 1);
    const met = verdict(`at most ${COPY_TARGET}%`, share <= COPY_TARGET);
    return [name, shaders, pressureBefore, pressureAfter, phiSources, constants, copies, `${share.toFixed(1)}%`, met];
  });
  printTable(
    "The end of --preset scalar",
    ["Set", "Shaders", "Pressure", "After sinking and moving", "Phi sources", "Constants", "Copies", "Share", "Target"],
    rows,
  );
}
