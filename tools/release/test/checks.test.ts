import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { addImpliedChangesets } from "../src/changesets.js";
import { checkApiReports, updateApiReports } from "../src/checks/api-report.js";
import { checkCoreVersion, stampCoreVersion } from "../src/checks/core-version.js";
import { checkExamples } from "../src/checks/examples.js";
import { checkImportCircles } from "../src/checks/import-circles.js";
import { checkImports } from "../src/checks/imports.js";
import { checkContents } from "../src/checks/packaging.js";
import { checkPeerRange, checkRequiredCore, stampPeerRange } from "../src/checks/peer-floor.js";
import { checkReleasedExamples } from "../src/checks/released-examples.js";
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

test.each([
  ['import { a } from "./a.js";', 1],
  ['import {\n  type A,\n  a,\n} from "./a.js";', 1],
  ['export * from "./a.js";', 1],
  ['import "./a.js";', 1],
  ['import type { A } from "./a.js";', 0],
  ['export type { A } from "./a.js";', 0],
  ['export const load = () => import("./a.js");', 0],
])("%j closes %d import circles", async (source, count) => {
  const files = {
    "packages/other/src/a.ts": 'import { b } from "./deep/b.js";\nimport { c } from "./c.js";',
    "packages/other/src/deep/b.ts": 'import { c } from "../c.js";',
    "packages/other/src/c.ts": source,
  };
  const circle = expect.stringMatching(/a\.ts → .*b\.ts → .*c\.ts → .*a\.ts$/);
  expect(await inWorkspace(files, checkImportCircles)).toEqual(Array(count).fill(circle));
});

test("the version of core that a pass asks for must be its peer floor", async () => {
  const asking = (version) =>
    inWorkspace({ "packages/pass/src/a.ts": `requireCore(shader, "@nir/pass", "${version}");` }, (root) =>
      checkRequiredCore(readPackage(join(root, "packages/pass"))),
    );
  expect(await asking("0.2.0")).toEqual([]);
  expect(await asking("0.1.0")).toEqual([expect.stringContaining("its peer floor is 0.2.0")]);
});

test.each([
  ['requireCore(a, "@nir/pass", "0.2.0"); requireCore(b, "@nir/pass", "0.2.0");', "in one place, not in 2"],
  ["", "in one place, not in 0"],
  ['requireCore(shader, "@nir/pass");', "core of any version"],
])("a library's floor is written once, unlike in %j", (source, fault) =>
  inWorkspace({ "packages/pass/src/a.ts": source }, (root) => {
    expect(checkRequiredCore(readPackage(join(root, "packages/pass")))).toEqual([expect.stringContaining(fault)]);
  }),
);

test("a library that asks for the next core is released with that as its floor, which a later core leaves alone", () =>
  inWorkspace(
    {
      ".changeset/new.md": '---\n"@nir/core": minor\n---\n\nNew.\n',
      "packages/cli/package.json": library("cli", { bin: { nir: "nir.js" } }),
      "packages/pass/src/a.ts": 'requireCore(shader, "@nir/pass", "next");',
      "packages/other/src/a.ts": 'requireCore(shader, "@nir/other", "0.2.0");',
    },
    (root) => {
      const libraries = () => ["pass", "other"].map((name) => readPackage(join(root, "packages", name)));
      const read = (file) => readFileSync(join(root, file), "utf8");
      expect(libraries().flatMap(checkRequiredCore)).toEqual([]);
      addImpliedChangesets(root);
      expect(read(".changeset/raised-floors.md")).toMatch(/^---\n"@nir\/pass": minor\n---/);
      expect(read(".changeset/bundled.md")).toMatch(/"@nir\/cli": patch.*@nir\/core, @nir\/pass\./s);
      for (const core of ["0.4.0", "0.5.0"]) {
        for (const each of libraries()) stampPeerRange(each, core);
        expect(libraries().map(({ manifest }) => manifest.peerDependencies["@nir/core"])).toEqual([
          "workspace:>=0.4.0 <1.0.0",
          "workspace:>=0.2.0 <1.0.0",
        ]);
        expect(read("packages/pass/src/a.ts")).toBe('requireCore(shader, "@nir/pass", "0.4.0");');
      }
    },
  ));

test("a peer range with no ceiling is a fault, which stamping mends along with the source", () =>
  inWorkspace(
    {
      "packages/pass/package.json": library("pass", { peerDependencies: { "@nir/core": "workspace:>=1.0.0" } }),
      "packages/pass/src/a.ts": 'requireCore(shader, "@nir/pass", "0.2.0");',
    },
    (root) => {
      const pass = () => readPackage(join(root, "packages/pass"));
      expect(checkPeerRange(pass())).toEqual([expect.stringContaining(">=1.0.0 <2.0.0")]);
      stampPeerRange(pass(), "1.2.0");
      expect(pass().manifest.peerDependencies).toEqual({ "@nir/core": "workspace:>=1.0.0 <2.0.0" });
      expect([...checkPeerRange(pass()), ...checkRequiredCore(pass())]).toEqual([]);
    },
  ));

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

describe("an example of an earlier release", () => {
  const listed = { example: "0.1.0/page.md:1", changeset: "drop", step: "Call g instead" };
  const explained = { ".changeset/drop.md": "Call g instead." };

  test.each([
    ["that runs passes", "", [], {}, []],
    ["that fails is a fault", "f();", [], explained, ["page.md:1: the example fails"]],
    ["may fail if it is listed with its changeset", "f();", [listed], explained, []],
    ["may fail once that is released", "f();", [listed], { "packages/core/CHANGELOG.md": "Call g instead." }, []],
    ["may not fail without an upgrade step", "f();", [listed], {}, ["neither the changeset drop"]],
    ["may not be listed if it runs", "", [listed], explained, ["listed as broken"]],
  ])("%s", (_, code, breaks, files, faults) =>
    inWorkspace(
      { "old/0.1.0/page.md": `\`\`\`js\n${code}\n\`\`\`\n`, "old/breaks.json": breaks, ...files },
      async (root) => {
        const found = await checkReleasedExamples(join(root, "old"), root);
        expect(found).toEqual(faults.map((fault) => expect.stringContaining(fault)));
      },
    ),
  );
});
