import { type CfList, countInstrs, listNodes, recoverSwitch, type Shader } from "@nir/core";
import { describe, expect, test } from "vitest";
import { find, fixture, fragment, lines, read, refusal } from "./modules.js";

const children = (list: CfList) =>
  [...listNodes(list)].flatMap((node) => {
    if (node.kind === "block") return [];
    return node.kind === "if" ? [node.thenList, node.elseList] : [node.body, node.continueList ?? []].flat();
  });

function depth({ entryPoint }: Shader) {
  let count = 0;
  for (let level = children(entryPoint.body); level.length; level = level.flatMap(children)) count++;
  return count;
}

const nodes = ({ entryPoint }: Shader) => [...listNodes(entryPoint.body)].filter((node) => node.kind !== "block");

function bigSwitch(cases: number, next: (i: number) => string) {
  const body = `OpSelectionMerge %end None\nOpSwitch %x %end ${lines(cases, (i) => `${i} %case${i}`, " ")}
    ${lines(cases, (i) => `%case${i} = OpLabel\nOpStore %out %x\nOpBranch ${i + 1 < cases ? next(i) : "%end"}`)}\n%end = OpLabel`;
  return read(fragment({ body }));
}

describe("a switch", () => {
  test.each([
    ["breaks", () => "%end"],
    ["falls through", (i: number) => `%case${i + 1}`],
  ])("that %s is flat, linear and can be recovered", (_, next) => {
    const shader = bigSwitch(2000, next);
    expect(depth(shader)).toBe(1);
    expect(countInstrs(shader)).toBeLessThan(2000 * 5);
    const [first] = nodes(shader);
    expect(first.kind === "if" && recoverSwitch(first, true)?.cases).toHaveLength(2001);
  });

  /** What spirv-opt makes of early returns. */
  function earlyExits(count: number) {
    const exit = (i: number) => `%b${i} = OpLabel\nOpStore %out %x\nOpBranchConditional %c %end %b${i + 1}`;
    const body = `OpSelectionMerge %end None\nOpSwitch %1 %b0\n${lines(count, exit)}\n%b${count} = OpLabel\nOpBranch %end\n%end = OpLabel`;
    return read(fragment({ body }));
  }

  test("with one case needs no loop and no flag", () => {
    const shader = earlyExits(3);
    expect(depth(shader)).toBe(3);
    expect([
      ...find(shader, "phi"),
      ...find(shader, "break"),
      ...find(shader, "ieq"),
      ...shader.entryPoint.locals,
    ]).toEqual([]);
  });

  test("with thousands of early exits stays shallow", () => {
    expect(depth(earlyExits(3000))).toBeLessThan(70);
  });

  test("tests all 64 bits of a wide selector", () => {
    const body = `%wide = OpUConvert %long %x\nOpSelectionMerge %end None\nOpSwitch %wide %end 0x100000001n %a
      %a = OpLabel\nOpStore %out %x\nOpBranch %end\n%end = OpLabel`;
    const shader = read(fragment({ head: "OpCapability Int64", types: "%long = OpTypeInt 64 0", body }));
    expect(find(shader, "ieq")[0].srcs[1].def).toMatchObject({ values: [0x100000001n] });
  });
});

test("a continue construct is a continue list, and hints are kept", () => {
  const shader = read(fixture("helpers.frag"));
  const [loop, choice] = nodes(shader);
  expect([loop.control, choice.control]).toEqual(["unroll", "flatten"]);
  expect(find(shader, "call")[0].block.list).toBe(loop.kind === "loop" && loop.continueList);
  expect([find(shader, "terminate").length, find(shader, "demote").length, find(shader, "continue").length]).toEqual([
    1, 1, 0,
  ]);
});

test.each(["OpKill", "OpTerminateInvocation", "OpUnreachable"])(
  "what is defined beside an %s can be used after it",
  (op) => {
    const body = `OpSelectionMerge %end None\nOpBranchConditional %c %a %b\n%a = OpLabel\n${op}
    %b = OpLabel\n%y = OpIAdd %uint %x %1\n%p = OpAccessChain %element %array %y\nOpBranch %end\n%end = OpLabel\nOpStore %p %y`;
    const types = `%Array = OpTypeArray %uint %1\n%whole = OpTypePointer Private %Array
    %element = OpTypePointer Private %uint\n%array = OpVariable %whole Private`;
    const shader = read(fragment({ types, body }, "1.6"));
    expect(
      find(shader, "phi")[0]
        .srcs.map(({ def }) => def.op)
        .sort(),
    ).toEqual(["iadd", "undef"]);
    expect(find(shader, "phi")).toHaveLength(1);
    expect(!!shader.info.spirv.terminateInvocation).toBe(op === "OpTerminateInvocation");
  },
);

test("a loop may end at the continue target of the loop around it", () => {
  const body = `OpBranch %outer\n%outer = OpLabel\nOpLoopMerge %end %step None\nOpBranch %inner
    %inner = OpLabel\nOpLoopMerge %step %inner None\nOpBranchConditional %c %step %inner
    %step = OpLabel\n%p = OpPhi %uint %x %inner\nOpStore %out %p\nOpBranchConditional %c %end %outer\n%end = OpLabel`;
  const shader = read(fragment({ body }));
  expect(find(shader, "store_deref")[0].srcs[1].def.op).toBe("load_deref");
  expect(find(shader, "break")).toHaveLength(2);
});

test("a continue target may be a loop of one block", () => {
  const body = `OpBranch %outer\n%outer = OpLabel\nOpLoopMerge %end %inner None\nOpBranchConditional %c %inner %end
    %inner = OpLabel\nOpLoopMerge %back %inner None\nOpBranchConditional %c %back %inner
    %back = OpLabel\nOpBranch %outer\n%end = OpLabel`;
  expect(depth(read(fragment({ body })))).toBe(3);
});

describe.each([
  [
    "ifs",
    (i: number) => `OpSelectionMerge %end${i} None\nOpBranchConditional %c %in${i} %end${i}`,
    (i: number) => `OpBranch %end${i}`,
  ],
  [
    "switches",
    (i: number) =>
      `OpSelectionMerge %end${i} None\nOpSwitch %x %end${i} 1 %a${i} 2 %in${i}\n%a${i} = OpLabel\nOpBranch %end${i}`,
    (i: number) => `OpBranch %end${i}`,
  ],
  [
    "loops",
    (i: number) =>
      `OpBranch %top${i}\n%top${i} = OpLabel\nOpLoopMerge %end${i} %step${i} None\nOpBranchConditional %c %in${i} %end${i}`,
    (i: number) => `OpBranch %step${i}\n%step${i} = OpLabel\nOpBranch %top${i}`,
  ],
])("nested %s", (_, open, close) => {
  function nested(count: number) {
    const opened = lines(count, (i) => `${open(i)}\n%in${i} = OpLabel`);
    const closed = lines(count, (i) => `${close(count - 1 - i)}\n%end${count - 1 - i} = OpLabel`);
    return fragment({ body: `${opened}\nOpStore %out %x\n${closed}` });
  }

  test("are read to a depth of 1,023", () => expect(depth(read(nested(1023)))).toBeGreaterThanOrEqual(1023));
  test("are refused beyond it", () => expect(refusal(nested(1024)).message).toMatch(/^word .*more than 1023 deep/));
});
