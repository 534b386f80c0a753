import type { ConstValue, SourceLocation } from "@nir/core";
import { KINDS, type Kind } from "../memory/kinds.js";
import { Memory } from "../memory/memory.js";

/** What a run wrote to one family of output slots: a row of bytes for each vertex, primitive or fragment. */
export class OutputRows {
  readonly memory: Memory;

  constructor(
    readonly rows: number,
    readonly rowSize: number,
  ) {
    this.memory = new Memory("the outputs", rows * rowSize);
  }

  read(row: number, offset: number, kind: Kind): ConstValue | undefined {
    const inside = row < this.rows && offset + kind.bytes <= this.rowSize;
    return inside ? this.memory.read(row * this.rowSize + offset, kind) : undefined;
  }

  /** The kind of the component that was stored here, if one was. */
  kindAt(row: number, offset: number): Kind | undefined {
    const code = offset < this.rowSize ? this.memory.stored[row * this.rowSize + offset] : 0;
    return code ? KINDS[code - 1] : undefined;
  }

  /** The source location of the last store here, in a run that tracks writers. */
  originAt(row: number, offset: number): SourceLocation | undefined {
    return this.memory.writers?.get(row * this.rowSize + offset)?.origin;
  }

  clear(row: number): void {
    this.memory.forget(row * this.rowSize, (row + 1) * this.rowSize);
  }
}
