/** Each option turns on a rewrite to an intrinsic that not every target has. All default to `false`. */
export interface OptIntrinsicsOptions {
  /** `bcsel(load_front_face, a, -a)` → `fmul(load_front_face_fsign, a)`. */
  readonly optimizeLoadFrontFaceFsign?: boolean;
  /** An `iand` or `ior` of all four lanes of a quad → `quad_vote_all` or `quad_vote_any`. */
  readonly optimizeQuadVoteToReduce?: boolean;
  /** `load_sample_mask_in == 0` → `load_helper_invocation`. */
  readonly optimizeSampleMaskIn?: boolean;
}
