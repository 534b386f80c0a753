// HLSL has no pointers, so its compilers guess their storage classes, and interpolate what is no longer an input.
import { Glsl, Op, StorageClass } from "../../grammar/enums.js";
import { decodeString } from "../module/binary.js";
import { BRIDGE, type Bridge, bridgeOperands } from "./bridges.js";
import { type Instruction, isAccessChain, type Listing, storageOf } from "./listing.js";

/** The `OpFunctionParameter`s of each function. */
export function parametersByFunction({ instructions }: Listing): Map<number, Instruction[]> {
  const all = new Map<number, Instruction[]>();
  let own: Instruction[] = [];
  for (const instruction of instructions) {
    if (instruction.op === Op.Function) {
      own = [];
      all.set(instruction.id, own);
    } else if (instruction.op === Op.FunctionParameter) own.push(instruction);
  }
  return all;
}

/** Gives each pointer the storage class of the one that it comes from. */
export function fixStorageClasses(listing: Listing, bridges: Bridge[]): void {
  const parameters = parametersByFunction(listing);
  for (const instruction of listing.instructions) {
    const { op, operands } = instruction;
    if (isAccessChain(op) || op === Op.CopyObject) {
      const storage = storageOf(listing.typeOf(operands[0]));
      const own = listing.get(instruction.type);
      if (storage < 0 || storageOf(own) < 0 || storage === storageOf(own)) continue;
      instruction.type = listing.declareLast(Op.TypePointer, 0, [storage, own!.operands[1]]);
    } else if (op === Op.FunctionCall) {
      parameters.get(operands[0])?.forEach(({ type }, i) => {
        const [given, wanted] = [storageOf(listing.typeOf(operands[i + 1])), storageOf(listing.get(type))];
        const isMemory = given >= 0 && given !== StorageClass.Function && given !== StorageClass.UniformConstant;
        if (!isMemory || wanted !== StorageClass.Function || given === StorageClass.PhysicalStorageBuffer) return;
        const bridge = bridgeOperands(bridges, { kind: "pointer" }, operands[i + 1]);
        operands[i + 1] = listing.addBefore(instruction, BRIDGE, type, bridge);
      });
    }
  }
  listing.commit();
}

function interpolates(listing: Listing, { op, operands }: Instruction): boolean {
  if (op !== Op.ExtInst || operands[1] < Glsl.InterpolateAtCentroid || operands[1] > Glsl.InterpolateAtOffset)
    return false;
  const name = listing.get(operands[0])?.operands ?? [];
  return decodeString(Int32Array.from(name), 0, name.length) === "GLSL.std.450";
}

/** Lets a value, or a local that holds one, be interpolated. */
export function fixInterpolants(listing: Listing, bridges: Bridge[]): void {
  for (const instruction of listing.instructions) {
    if (!interpolates(listing, instruction)) continue;
    const { operands } = instruction;
    const type = listing.typeOf(operands[2]);
    if (!type || storageOf(type) === StorageClass.Input) continue;
    const isPointer = storageOf(type) >= 0;
    const valueType = isPointer ? type.operands[1] : type.id;
    const value = isPointer ? listing.addBefore(instruction, Op.Load, valueType, [operands[2]]) : operands[2];
    const pointer = listing.declareLast(Op.TypePointer, 0, [StorageClass.Input, valueType]);
    operands[2] = listing.addBefore(
      instruction,
      BRIDGE,
      pointer,
      bridgeOperands(bridges, { kind: "interpolant" }, value),
    );
  }
  listing.commit();
}
