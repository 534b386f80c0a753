// What `@nir/core` means to an outside pass: the copy that the command itself uses.
export * from "@nir/core";
