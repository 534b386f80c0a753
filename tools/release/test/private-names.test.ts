import { expect, test } from "vitest";
import { privateNames } from "../src/private-names.js";
import { inTemporaryFolder, writeFiles } from "../src/process.js";

const SOURCE = `
import { foreign, type Visitor } from "other";

class Walker implements Visitor {
  hiddenField = 0;
  /** @internal */
  marked = 0;
  constructor(private readonly hiddenParameter: number) {}
  hiddenMethod(): number { return this.hiddenField + this.hiddenParameter + this.marked; }
  onVisit(): void {}
  toString(): string { return ""; }
}

interface Row { hiddenMember: number; published: number; quoted: number; inRecord: number; inTable: number;
  byIndex: number; generatedOp: number; unpackedOp: number; onAny: number }

export function use(row: Row, name: string, loose: any): unknown[] {
  const walker = new Walker(1);
  const record: Record<string, number> = { inRecord: 1 };
  const table = { inTable: 1 };
  const { hiddenMember } = { ...row, hiddenMember: 1 } as Row;
  const { unpackedOp } = foreign;
  return [
    walker.hiddenMethod(), walker.onVisit(), walker.toString(), hiddenMember, row.published,
    row.quoted, name === "quoted", row.inRecord, record[name], row.inTable, Object.keys(table),
    row.byIndex, record.byIndex, row.generatedOp, foreign.generatedOp, row.unpackedOp, unpackedOp, row.onAny, loose.onAny,
  ];
}`;

const OTHER = `
export interface Visitor {
    onVisit(): void;
}
export declare const foreign: Record<\`\${"generated" | "unpacked"}Op\`, number>;`;

test("only names that nothing outside the package's own types can mean are private", async () => {
  const names = await inTemporaryFolder((folder) => {
    writeFiles(folder, {
      "tsconfig.json": { compilerOptions: { module: "preserve", strict: true, lib: ["ES2023"], types: [] } },
      "src/index.ts": SOURCE,
      "dist/index.d.ts": "export interface Result {\n    readonly published?: number;\n}\n",
      "node_modules/other/index.d.ts": OTHER,
    });
    return privateNames(folder);
  });
  expect(names).toEqual(["hiddenField", "hiddenMember", "hiddenMethod", "hiddenParameter"]);
});
