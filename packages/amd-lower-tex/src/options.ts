/** A generation of AMD hardware. */
export type GfxLevel = 6 | 7 | 8 | 9 | 10 | 10.3 | 11 | 11.5 | 12;

export interface AmdLowerTexOptions {
  /** The hardware to lower for. */
  readonly gfxLevel: GfxLevel;
  /** Round the layer of every array texture, not only of cube arrays. Default: `false`. */
  readonly lowerArrayLayerRoundEven?: boolean;
  /** Hoist coordinates and derivatives of inputs to where the whole quad still runs. Default: `false`. */
  readonly fixDerivsInDivergentCf?: boolean;
  /** The registers that hoisted values may take in all. Default: 64. */
  readonly maxWqmVgprs?: number;
}
