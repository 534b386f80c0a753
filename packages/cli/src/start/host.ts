/** What the bundle is given by the launcher, since a script made from cached code is no module. */
export interface Host {
  /** The folder of the built files. */
  readonly folder: string;
  /** `import()`, for outside passes. */
  importModule(specifier: string): Promise<Record<string, unknown>>;
}

declare const launcherHost: Host;

export const host: Host = launcherHost;
