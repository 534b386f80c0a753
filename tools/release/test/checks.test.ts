import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checkApiReports, updateApiReports } from "../src/checks/api-report.js";
import { checkCoreVersion, stampCoreVersion } from "../src/checks/core-version.js";
import { checkExamples } from "../src/checks/examples.js";
import { checkImports } from "../src/checks/imports.js";
import { checkContents } from "../src/checks/packaging.js";
import { checkRequiredCore } from "../src/checks/peer-floor.js";
import { inTemporaryFolder, writeFiles } from "../src/process.js";
import { readPackage } from "../src/workspace.js";

const library = (name, more = {}) => ({
  name: `@nir/${name}`,
  version: "0.3.0",
  type: "module",
  exports: { ".": { types: "./dist/index.d.ts", default: "./dist/index.js" } },
  ...more,
});
const onCore = { peerDependencies: { "@nir/core": "workspace:>=0.2.0 <1.0.0" } };

const inWorkspace = (files, check) =>
  inTemporaryFolder((root) => {
    writeFiles(root, {
      "packages/core/package.json": library("core"),
      "packages/pass/package.json": library("pass", { ...onCore, keywords: ["nir-pass"] }),
      "packages/other/package.json": library("other", onCore),
      ...files,
    });
    return check(root);
  });

describe("imports", () => {
  const importing = (file, specifier) => inWorkspace({ [file]: `import { a } from "${specifier}";\n` }, checkImports);

  test.each([
    ["packages/pass/src/a.ts", "@nir/core"],
    ["packages/pass/src/a.ts", "./b.js"],
    ["packages/pass/test/a.test.ts", "@nir/other"],
    ["tools/x/src/a.ts", "node:fs"],
  ])("%s may import %s", async (file, specifier) => {
    expect(await importing(file, specifier)).toEqual([]);
  });

  test.each([
    ["packages/pass/src/a.ts", "@nir/other", "a pass may import only @nir/core"],
    ["packages/pass/src/a.ts", "@nir/core/dist/index.js", "internal to @nir/core"],
    ["packages/pass/test/a.test.ts", "../../core/src/ir.js", "internal to @nir/core"],
    ["tools/x/src/a.ts", "../../../packages/core/src/ir.js", "internal to @nir/core"],
    ["packages/other/src/a.ts", "node:fs", "only other @nir packages"],
    ["packages/other/src/a.ts", "@nir/pass", "not a dependency"],
  ])("%s may not import %s", async (file, specifier, reason) => {
    expect(await importing(file, specifier)).toEqual([expect.stringContaining(reason)]);
  });
});

test("the version of core that a pass asks for must be its peer floor", async () => {
  const asking = (version) =>
    inWorkspace({ "packages/pass/src/a.ts": `requireCore(shader, "@nir/pass", "${version}");` }, (root) =>
      checkRequiredCore(readPackage(join(root, "packages/pass"))),
    );
  expect(await asking("0.2.0")).toEqual([]);
  expect(await asking("0.1.0")).toEqual([expect.stringContaining("its peer floor is 0.2.0")]);
});

test("core's source must hold the version of its manifest", () =>
  inWorkspace({ "packages/core/src/version.ts": 'export const coreVersion: string = "0.1.0";\n' }, (root) => {
    expect(checkCoreVersion(root)).toEqual([expect.stringContaining("says 0.1.0, not 0.3.0")]);
    stampCoreVersion(root);
    expect(checkCoreVersion(root)).toEqual([]);
  }));

test("a package is told what it lacks", () =>
  inWorkspace({}, (root) => {
    const faults = checkContents(readPackage(join(root, "packages/pass")), ["dist/index.js"]).join("\n");
    for (const lack of ["sideEffects", "engines", "install line", "LICENSE", "index.js.map", "index.d.ts"]) {
      expect(faults).toContain(lack);
    }
    expect(faults).not.toContain("exports map");
  }));

test("an API report goes stale when a signature changes", () =>
  inWorkspace({ "packages/core/dist/index.d.ts": "export declare function f(a: number): void;\n" }, async (root) => {
    const core = readPackage(join(root, "packages/core"));
    await updateApiReports(core);
    expect(readFileSync(join(core.folder, "api/index.md"), "utf8")).toContain("f(a: number)");
    expect(await checkApiReports(core)).toEqual([]);
    writeFiles(core.folder, { "dist/index.d.ts": "export declare function f(a: string): void;\n" });
    expect(await checkApiReports(core)).toEqual([expect.stringContaining("is stale")]);
  }));

test("an example that throws, does not parse or exits with an error is reported by line", () => {
  const blocks = [
    ["json file=a.json", "[1]"],
    ["js", 'import { readFileSync } from "node:fs"; JSON.parse(readFileSync("a.json"));'],
    ["js", 'throw new Error("wrong");'],
    ["js no-run", 'throw new Error("never run");'],
    ["js no-run", "const = 1;"],
    ["sh run", "false"],
  ];
  const page = blocks.map(([tags, text]) => `\`\`\`${tags}\n${text}\n\`\`\`\n`).join("");
  return inWorkspace({ "page.md": page }, async (root) => {
    const faults = await checkExamples(join(root, "page.md"));
    expect(faults.map((fault) => Number(fault.match(/page\.md:(\d+)/)[1]))).toEqual([7, 13, 16]);
  });
});
