import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { CACHE, prefixes, ROOT } from "./folders.js";

const SPIRV_TOOLS = ["spirv-tools=2026.4"];
const VULKAN = ["mesa-lavapipe=26.2", "libvulkan-loader", "glslang=16", "spirv-headers"];
const DEBIAN_DRIVERS = "mesa-vulkan-drivers";
const MANIFESTS = "share/vulkan/icd.d";

function run(command: string, args: readonly string[], cwd = ROOT): string {
  const { error, status, stdout, stderr } = spawnSync(command, args, { cwd, encoding: "utf8" });
  if (error) throw new Error(`${command} is needed to install the outside tools: ${error.message}`);
  if (status !== 0) throw new Error(`${command} ${args.join(" ")} failed:\n${stdout}${stderr}`);
  return stdout;
}

/** Runs `install` unless `prefix` already holds a finished installation of the same packages. */
function installOnce(prefix: string, packages: readonly string[], install: () => void): void {
  const stamp = `${prefix}.installed`;
  const wanted = packages.join(" ");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  if (process.platform !== "linux") throw new Error("the outside tools are installed only on Linux");
  if (existsSync(prefix) && !existsSync(stamp)) throw new Error(`${prefix} is in the way, and is not ours`);
  // An empty stamp marks an installation that was begun, which the next run may replace.
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, "");
  console.error(`Installing ${wanted} into ${prefix}`);
  rmSync(prefix, { recursive: true, force: true });
  install();
  writeFileSync(stamp, wanted);
}

function installFromCondaForge(prefix: string, packages: readonly string[]): void {
  installOnce(prefix, packages, () =>
    run("micromamba", ["create", "-y", "-p", prefix, "-c", "conda-forge", ...packages]),
  );
}

/** Unpacks a Debian package and whichever of its dependencies the system lacks. This needs no root. */
function unpackFromDebian(prefix: string, name: string): void {
  const state = join(prefix, "apt");
  mkdirSync(join(state, "lists/partial"), { recursive: true });
  const own = ["-o", `Dir::State::Lists=${state}/lists`, "-o", `Dir::Cache=${state}`, "-o", "Debug::NoLocking=1"];
  run("apt-get", [...own, "update"]);
  const plan = run("apt-get", [...own, "install", "--simulate", "--reinstall", "--no-install-recommends", name]);
  const packages = [...plan.matchAll(/^Inst (\S+)/gm)].map((match) => match[1]);
  run("apt-get", [...own, "download", ...packages], state);
  for (const file of readdirSync(state)) {
    if (file.endsWith(".deb")) run("dpkg-deb", ["--extract", join(state, file), prefix]);
  }
  rmSync(state, { recursive: true });
}

function findManifest(prefix: string, driver: string): string {
  const folder = join(prefix, MANIFESTS);
  const name = readdirSync(folder).find((file) => file.startsWith(driver));
  if (name === undefined) throw new Error(`${folder} has no ${driver} driver`);
  return join(folder, name);
}

/** Node has loaded the system's C++ library before any addon runs, so a newer one must be on the path from the start. */
function withLibraries(folders: readonly string[], variables: NodeJS.ProcessEnv = {}): NodeJS.ProcessEnv {
  const path = [join(prefixes.spirvTools, "lib"), ...folders].join(delimiter);
  return { ...process.env, NIR_ROOT: ROOT, LD_LIBRARY_PATH: path, VK_LOADER_LAYERS_DISABLE: "~all~", ...variables };
}

/** Installs SPIRV-Tools if need be, and returns the environment of a process that can load it. */
export function spirvToolsEnvironment(): NodeJS.ProcessEnv {
  installFromCondaForge(prefixes.spirvTools, SPIRV_TOOLS);
  return withLibraries([]);
}

/** The same for SPIRV-Tools, glslang, the SPIR-V grammar, and lavapipe with subgroups of 8 lanes. */
export function lavapipeEnvironment(): NodeJS.ProcessEnv {
  spirvToolsEnvironment();
  installFromCondaForge(prefixes.vulkan, VULKAN);
  return withLibraries([join(prefixes.vulkan, "lib")], {
    VK_DRIVER_FILES: findManifest(prefixes.vulkan, "lvp"),
    LP_NATIVE_VECTOR_WIDTH: "256",
    // With no threads, workgroups and tiles run in a fixed order, so that atomics give repeatable results.
    LP_NUM_THREADS: "0",
    GALLIVM_PERF: "no_rho_approx,no_quad_lod",
    MESA_SHADER_CACHE_DIR: join(CACHE, "lavapipe"),
    XDG_RUNTIME_DIR: CACHE,
  });
}

/** The same for RADV, which compiles for a Radeon RX 6800 with no GPU present. */
export function radvEnvironment(): NodeJS.ProcessEnv {
  lavapipeEnvironment();
  installOnce(prefixes.radv, [DEBIAN_DRIVERS], () => unpackFromDebian(prefixes.radv, DEBIAN_DRIVERS));
  const folders = ["usr/lib", "lib"]
    .map((folder) => join(prefixes.radv, folder))
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((folder) => folder.endsWith("-linux-gnu"));
  // Debian's manifest names the library by its installed path.
  const manifest = join(prefixes.radv, "radv.json");
  const { ICD, ...rest } = JSON.parse(readFileSync(findManifest(join(prefixes.radv, "usr"), "radeon"), "utf8"));
  writeFileSync(manifest, JSON.stringify({ ...rest, ICD: { ...ICD, library_path: "libvulkan_radeon.so" } }));
  return withLibraries(folders, {
    VK_DRIVER_FILES: manifest,
    RADV_FORCE_FAMILY: "navi21",
    MESA_SHADER_CACHE_DISABLE: "true",
  });
}
