import { cpSync, existsSync, mkdtempSync, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { installed, run, writeFiles } from "../process.js";
import { ROOT, readPackage } from "../workspace.js";

/** The package managers that every installation is tried with. */
export const MANAGERS = ["npm", "pnpm"] as const;

export type Manager = (typeof MANAGERS)[number];

/** The packages in a `node_modules` folder and in those below it, by their real paths. */
function packageFolders(modules: string): string[] {
  if (!existsSync(modules)) return [];
  return readdirSync(modules).flatMap((name) => {
    const folder = join(modules, name);
    if (name.startsWith("@")) return packageFolders(folder);
    if (name === ".pnpm")
      return readdirSync(folder).flatMap((entry) => packageFolders(join(folder, entry, "node_modules")));
    if (name.startsWith(".")) return [];
    return [realpathSync(folder), ...packageFolders(join(folder, "node_modules"))];
  });
}

/** A user's project: a new folder outside the checkout, with the example shaders in `examples/`. */
export class Project {
  readonly folder: string;

  constructor(
    parent: string,
    private readonly manager: Manager,
    private readonly env: NodeJS.ProcessEnv,
  ) {
    this.folder = mkdtempSync(join(parent, `${manager}-`));
    this.write({ "package.json": { name: "scratch", private: true, type: "module" } });
    for (const name of readdirSync(join(ROOT, "examples")).filter((file) => /\.(spv|vert|frag|comp)$/.test(file))) {
      this.copy(join(ROOT, "examples", name), `examples/${name}`);
    }
  }

  write(files: Record<string, string | object>): void {
    writeFiles(this.folder, files);
  }

  copy(source: string, destination: string): void {
    cpSync(source, join(this.folder, destination), {
      recursive: true,
      filter: (path) => !path.endsWith("node_modules"),
    });
  }

  /** Runs the project's package manager. */
  manage(...args: string[]): Promise<string> {
    return this.run(this.manager === "npm" ? "npm" : installed("pnpm"), ...args);
  }

  /** Installs packages and pins them. */
  add(...specs: string[]): Promise<string> {
    return this.manage("add", "--save-exact", ...specs);
  }

  run(command: string, ...args: string[]): Promise<string> {
    return run(command, args, { cwd: this.folder, env: this.env });
  }

  node(...args: string[]): Promise<string> {
    return this.run(process.execPath, ...args);
  }

  /** Runs the `nir` that the project has installed. */
  nir(...args: string[]): Promise<string> {
    return this.run(installed("nir", this.folder), ...args);
  }

  /** Every copy of every package that is installed, as `name@version`, sorted. */
  installedPackages(): string[] {
    return [...new Set(packageFolders(join(this.folder, "node_modules")))]
      .map((folder) => readPackage(folder).manifest)
      .map(({ name, version }) => `${name}@${version}`)
      .sort();
  }
}
