import {
  type AluInfo,
  type AluOperand,
  aluInfo,
  aluOps,
  findIntrinsicInfo,
  findTexInfo,
  type IntrinsicInfo,
  type IntrinsicResultInfo,
  type IntrinsicSrcInfo,
  texOps,
  texSrcKinds,
  texSrcRole,
} from "@nir/core";
import { entryComments, sourceFiles } from "./comments.js";

export const PAGE = new URL("../../../../docs/opcodes.md", import.meta.url);

const TITLES: Readonly<Record<string, string>> = {
  bitwise: "Bits",
  compare: "Comparisons and selection",
  convert: "Conversions",
  float: "Floats",
  integer: "Integers",
  matrix: "Matrices",
  pack: "Packing",
  vector: "Vectors",
  explicit: "Constant data, the task payload, and images by index or handle",
  forms: "Opaque instructions, cooperative matrices and pointers as values",
  rays: "Ray tracing and ray queries",
  io: "Inputs and outputs",
  memory: "Memory and images",
  registers: "Registers",
  subgroup: "Quads and subgroups",
  system: "Control and system values",
};

function code(names: readonly string[]): string {
  return names.map((name) => `\`${name}\``).join(" ");
}

function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (row: readonly string[]): string => `| ${row.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(head), `|${"---|".repeat(head.length)}`, ...rows.map(line)].join("\n");
}

/** One table for each source file that gives rows. */
function sections(
  folder: string,
  head: readonly string[],
  rows: (comments: Map<string, string>) => string[][],
): string {
  const all = sourceFiles(folder).map((file) => {
    const found = rows(entryComments(file));
    const stem = file.slice(folder.length, -".ts".length);
    return found.length ? `### ${TITLES[stem] ?? stem}\n\n${table(head, found)}` : "";
  });
  return all.filter(Boolean).join("\n\n");
}

function holding(properties: Readonly<Record<string, unknown>>): string[] {
  return Object.keys(properties).filter((name) => properties[name]);
}

function operandText({ type, bitSize, components }: AluOperand): string {
  return type + (bitSize || "") + (components ? `[${components}]` : "");
}

function signature({ inputs, output }: AluInfo): string {
  return `${inputs.map(operandText).join(", ")} → ${operandText(output)}`;
}

function aluRows(comments: Map<string, string>): string[][] {
  const entryOf = ({ name, family }: AluInfo): string =>
    comments.has(name) ? name : `...${family ?? name.replace(/32$/, "")}`;
  return [...comments].flatMap(([entry, comment]) => {
    const members = aluOps()
      .map(aluInfo)
      .filter((info) => entryOf(info) === entry);
    if (!members.length) return [];
    const [first] = members;
    const { commutative, associative } = first;
    const sizes = first.inputs.some((input) => !input.bitSize) ? first.bitSizes.join(" ") : "";
    const names = code(members.map(({ name }) => name));
    return [[names, signature(first), sizes, holding({ commutative, associative }).join(", "), comment]];
  });
}

function shapeText({ components, bitSize }: IntrinsicSrcInfo | IntrinsicResultInfo): string {
  return components || bitSize ? `${bitSize ?? "any"}[${components || "n"}]` : "any";
}

function intrinsicSignature({ srcs, variadic, result }: IntrinsicInfo): string {
  const sources = srcs.map((src) => (src.deref ? "deref" : shapeText(src)) + (src.stored ? " stored" : ""));
  const gives = result && (result.like === undefined ? shapeText(result) : `like source ${result.like}`);
  return `${[...sources, ...(variadic ? ["…"] : [])].join(", ")}${gives ? ` → ${gives}` : ""}`.trim();
}

function intrinsicRows(comments: Map<string, string>): string[][] {
  return [...comments].flatMap(([name, comment]) => {
    const info = findIntrinsicInfo(name);
    if (!info) return [];
    const { canEliminate, canReorder, readsOtherLanes, result } = info;
    const properties = holding({ removable: canEliminate, reorderable: canReorder, "other lanes": readsOtherLanes });
    const indices = code([...info.indices, ...info.extraIndices]);
    return [
      [code([name]), intrinsicSignature(info), indices, properties.join(", "), result ? info.divergence : "", comment],
    ];
  });
}

function textureTables(): string {
  const [opComments, srcComments] = ["texTable", "srcRoles"].map((name) => entryComments("tex/table.ts", name));
  const operations = texOps().map((op) => {
    const { coord = "", implicitDerivatives, needsSampler, query } = findTexInfo(op)!;
    const properties = holding({ derivatives: implicitDerivatives, sampler: needsSampler, query });
    return [code([op]), coord, properties.join(", "), opComments.get(op)!];
  });
  const sources = texSrcKinds().map((kind) => [code([kind]), texSrcRole(kind), srcComments.get(kind)!]);
  return `${table(["Operation", "Coordinate", "Properties", "Meaning"], operations)}

${table(["Source", "Role", "Meaning"], sources)}`;
}

/** The text of the reference page. */
export function opcodePage(): string {
  return `<!-- Generated by \`npm run generate:opcodes\` from the tables in packages/core/src. Do not edit. -->

# Opcodes

Every [ALU opcode](#alu-opcodes), [intrinsic](#intrinsics) and [texture operation](#texture-operations) of \`@nir/core\`.
Later versions add to these, so a pass asks \`aluInfo\`, \`intrinsicInfo\` and \`texSrcRole\` for properties.
[The IR](ir.md) explains values, instructions and the text format.

## ALU opcodes

The sources are called \`a\`, \`b\`, \`c\` and \`d\`. Operands with no size share one of the listed sizes. \`[3]\` is a fixed
width; an operand without one is as wide as the result. Where a row has several opcodes, the signature is the first's.

${sections("alu/ops/", ["Opcode", "Signature", "Sizes", "Properties", "Meaning"], aluRows)}

## Intrinsics

\`32[2]\` is two components of 32 bits. Indices have their names in the API; the text format spells them in snake case,
but for \`wrmask\`, \`mem_semantics\` and \`mem_modes\`. A result diverges \`never\`, \`always\`, when \`any\` source does, when
\`all\` do, as the memory behind its \`deref\` does, as a \`reduction\` or \`scan\` does, or as its \`register\` is declared.

${sections("intrinsics/", ["Intrinsic", "Signature", "Indices", "Properties", "Diverges", "Meaning"], intrinsicRows)}

## Texture operations

${textureTables()}
`;
}
