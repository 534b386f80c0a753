import type { BaseType, BitSize } from "../../alu/index.js";
import { limits } from "../../errors.js";
import type { SpecConstant } from "../../ir/constant.js";
import { DIM_NAMES } from "../../ir/spelling.js";
import { type OpaqueOperand, type OpaqueType, opaqueType } from "../../types/opaque.js";
import { isNumericType } from "../../types/query.js";
import {
  arrayType,
  type ImageDim,
  type ImageType,
  imageType,
  matrixType,
  pointerType,
  type StructType,
  samplerType,
  scalarType,
  structType,
  type Type,
  vectorType,
} from "../../types/types.js";
import { readBits } from "./numbers.js";
import { declaredName, type Scanner, shown } from "./scanner.js";

const SCALAR = /^(?:(bool|double)|(float|u?int)(?:(8|16|32|64)_t)?)$/;
const COMPOUND =
  /^(?:([bdv])|([fiu])(8|16|64)?)?(?:vec([2-9]|1[0-6])(?:x\d+a\d+B(?:RM)?)?|mat([2-4])(?:x([2-4]))?(?:x(\d{1,10})a\d+B(RM)?)?|(sampler|texture|image)(\w+?)(Array)?(Shadow)?)$/;
export const OPAQUE = /spv</y;
const BASES: Record<string, BaseType> = { b: "bool", i: "int", u: "uint" };

function builtInType(name: string): Type | undefined {
  if (name === "sampler" || name === "samplerShadow") return samplerType(name !== "sampler");
  const scalar = SCALAR.exec(name);
  if (scalar?.[1]) return name === "bool" ? scalarType("bool") : scalarType("float", 64);
  if (scalar) return scalarType(scalar[2] as BaseType, Number(scalar[3] ?? 32) as BitSize);
  const [, plain, sized, size, length, columns, rows, stride, rowMajor, usage, dimName, arrayed, shadow] =
    COMPOUND.exec(name.replace("subpassInput", "imageSubpass")) ?? [];
  const base = BASES[plain ?? sized] ?? "float";
  const bitSize = Number(plain === "b" ? 1 : plain === "d" ? 64 : (size ?? 32)) as BitSize;
  if (length) return vectorType(base, bitSize, Number(length));
  if (columns && base === "float") return matrixType(+columns, +(rows ?? columns), bitSize, +(stride ?? 0), !!rowMajor);
  const dim = (Object.keys(DIM_NAMES) as ImageDim[]).find((key) => DIM_NAMES[key] === dimName);
  if (!dim || base === "bool") return undefined;
  const options = { arrayed: !!arrayed, shadow: !!shadow, element: scalarType(base, bitSize) };
  return imageType(usage === "image" ? "storage" : usage === "texture" ? usage : "combined", dim, options);
}

/** Reads types, and keeps the names that they refer to. */
export class TypeReader {
  readonly specs = new Map<string, SpecConstant>();
  /** The structs that have been named but not declared, and where. */
  readonly undeclared = new Map<StructType, number>();
  private readonly named = new Map<string, Type>();

  constructor(private readonly s: Scanner) {}

  spec(): SpecConstant {
    const { s } = this;
    s.expect("$");
    const label = s.label();
    return this.specs.get(label) ?? s.fail(`the specialisation constant ${shown(label)} is not declared`);
  }

  length(): number | SpecConstant {
    return this.s.peek() === 36 ? this.spec() : this.s.integer();
  }

  /** The type with this name; a name that means nothing yet is a struct's. */
  byName(label: string): Type {
    let type = this.named.get(label) ?? builtInType(label);
    if (!type) {
      type = structType(declaredName(label), []);
      this.undeclared.set(type, this.s.start);
    }
    this.named.set(label, type);
    return type;
  }

  checkDepth(depth: number, at?: number): void {
    if (depth > limits.typeDepth)
      this.s.fail(`types are nested more than ${limits.typeDepth} deep, which is the limit`, at);
  }

  private stride(close: string): number {
    const { s } = this;
    s.eat(",");
    const stride = s.eat("stride=") ? s.integer() : 0;
    s.expect(close);
    return stride;
  }

  /** Something of the form `spv<Name, operands…>`. */
  opaque(depth = 0): OpaqueType {
    const { s } = this;
    s.expect("spv<");
    const name = s.word("the name of an opcode", /\w+/y);
    s.eat(",");
    return opaqueType(
      name,
      s.list(">", () => this.operand(depth + 1)),
    );
  }

  private operand(depth: number): OpaqueOperand {
    const { s } = this;
    if (s.peek() === 36) return this.spec();
    if (s.sees(/\d/y)) return s.integer();
    // A struct whose name is in quotes has this before it, or it would be a string.
    const text = s.match(/struct(?= ")/y) ? undefined : s.string();
    if (text !== undefined) return text;
    const type = this.read(undefined, depth);
    if (!isNumericType(type) || !s.eat("{")) return type;
    const values = s.list("}", () => readBits(s, type.bitSize, type.base === "float"));
    if (values.length !== type.components) s.fail(`expected ${type.components} components, found ${values.length}`);
    return { kind: "literal", type, values };
  }

  /** `format` is the one that Mesa writes in front of an image variable's type. */
  read(format?: string, depth = 0): Type {
    const { s } = this;
    this.checkDepth(depth);
    let type: Type;
    if (s.eat("ptr<")) type = pointerType(this.read(undefined, depth + 1), this.stride(">"));
    else type = s.sees(OPAQUE) ? this.opaque(depth) : this.byName(s.label());
    if (type.kind === "image") {
      const image = { ...type, format: format ?? "none" };
      if (s.touching(/</y)) {
        s.list(">", () => {
          if (s.eat("shadow=unknown")) image.shadow = "unknown";
          else image.format = s.eat("format=") ? s.name() : s.expected("format= or shadow=unknown");
        });
      }
      // Text may name a format that core does not know.
      type = image as ImageType;
    }
    const levels: [number | SpecConstant, number][] = [];
    while (s.text[s.at] === "[" && s.eat("[")) {
      this.checkDepth(depth + levels.push([s.sees(/[\]s]/y) ? 0 : this.length(), this.stride("]")]));
    }
    return levels.reduceRight((element: Type, [length, stride]) => arrayType(element, length, stride), type);
  }
}
