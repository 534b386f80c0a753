packages:
  - packages/*
  - tools/*

# Each of these ships its binaries in its registry packages, so no install script is needed.
ignoredBuiltDependencies:
  - esbuild
  - koffi
  - webgpu
