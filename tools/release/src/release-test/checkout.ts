import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, type Outcome, run, writeFiles } from "../process.js";
import { findPackages, type Package, ROOT } from "../workspace.js";
import { outsideEnvironment, type Registry } from "./registry.js";

const BUILD_CACHE = ".turbo/cache";

const GIT_SETTINGS = {
  "user.name": "Release test",
  "user.email": "release-test@localhost",
  "commit.gpgsign": "false",
  "tag.gpgsign": "false",
};

/** A copy of the working tree as a repository of its own, whose releases go to the release test's registry. */
export class Checkout {
  private constructor(
    readonly folder: string,
    private readonly registry: Registry,
  ) {}

  /** Copies every file that git does not ignore into `folder`, commits it, and installs the workspace there. */
  static async create(folder: string, registry: Registry): Promise<Checkout> {
    const listed = await run("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
    for (const file of listed.split("\0").filter((name) => name !== "" && existsSync(join(ROOT, name)))) {
      cpSync(join(ROOT, file), join(folder, file));
    }
    // The cache is keyed by the contents of the sources, so it spares only the builds that would give the same files.
    if (existsSync(join(ROOT, BUILD_CACHE)))
      cpSync(join(ROOT, BUILD_CACHE), join(folder, BUILD_CACHE), { recursive: true });
    const checkout = new Checkout(folder, registry);
    await checkout.git("init", "--quiet", "--initial-branch=main");
    for (const setting of Object.entries(GIT_SETTINGS)) await checkout.git("config", ...setting);
    await checkout.commit("Copy the working tree");
    // The development tools come from the user's own registry, or more likely from pnpm's store.
    await run("npm", ["run", "setup"], { cwd: folder, env: outsideEnvironment() });

    for (const key of ["registry", "@nir:registry"]) {
      const value = (await run("npm", ["config", "get", key], { cwd: folder, env: registry.env })).trim();
      assert([registry.url, "undefined"].includes(value), `${key} is set to ${value}, so a release would go there`);
    }
    return checkout;
  }

  packages(): Package[] {
    return findPackages(join(this.folder, "packages"));
  }

  /** The version of each package, by name. */
  versions(): Record<string, string> {
    return Object.fromEntries(this.packages().map(({ manifest }) => [manifest.name, manifest.version]));
  }

  /** Runs one of the root package's scripts. */
  script(name: string, ...args: string[]): Promise<string> {
    return run("npm", ["run", name, "--", ...args], { cwd: this.folder, env: this.registry.env });
  }

  /** Runs one of the root package's scripts, which may fail. */
  attemptScript(name: string, ...args: string[]): Promise<Outcome> {
    return attempt("npm", ["run", name, "--", ...args], { cwd: this.folder, env: this.registry.env });
  }

  /** Rewrites a file, which `change` must really change. */
  edit(path: string, change: (text: string) => string): void {
    const text = readFileSync(path, "utf8");
    const changed = change(text);
    assert.notEqual(changed, text, `The release test's edit no longer applies to ${path}`);
    writeFileSync(path, changed);
  }

  /** Records a change as a contributor would, and then bumps the versions as the release workflow does. */
  async bump(name: string, level: "patch" | "minor" | "major"): Promise<void> {
    writeFiles(this.folder, { ".changeset/release-test.md": `---\n"${name}": ${level}\n---\n\nA test change.\n` });
    await this.commit(`Change ${name}`);
    await this.applyChangesets();
  }

  async applyChangesets(): Promise<void> {
    await this.script("version-packages");
    await this.commit("Version packages");
  }

  /** Runs `npm run release`, and sees that the registry then has the current version of every package. */
  async release(): Promise<void> {
    await this.script("release");
    for (const [name, version] of Object.entries(this.versions())) {
      assert((await this.registry.versions(name)).includes(version), `${name} ${version} was not published`);
    }
  }

  async commit(subject: string): Promise<void> {
    await this.git("add", "--all");
    await this.git("commit", "--quiet", "--allow-empty", "--no-verify", "--message", subject);
  }

  git(...args: string[]): Promise<string> {
    return run("git", args, { cwd: this.folder });
  }
}
