import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { runServer } from "verdaccio";
import { writeFiles } from "../process.js";

/** An empty npm registry on localhost, with no link to any other. */
export interface Registry {
  readonly url: string;
  /** An environment in which npm and pnpm know only this registry, and keep what they fetch out of the user's caches. */
  readonly env: NodeJS.ProcessEnv;
  /** The published versions of a package. */
  versions(name: string): Promise<string[]>;
  close(): void;
}

/** This process's environment without what `npm run` adds, which would point a nested npm back at the checkout. */
export function outsideEnvironment(): NodeJS.ProcessEnv {
  const fromNpmRun = /^(npm_(package|lifecycle|command|execpath|config_(local_prefix|user_agent|loglevel))|INIT_CWD)/i;
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !fromNpmRun.test(name)));
}

/** Starts verdaccio in this process, with its files under `folder`. */
export async function startRegistry(folder: string): Promise<Registry> {
  writeFiles(folder, {
    "verdaccio.yaml": {
      storage: join(folder, "storage"),
      uplinks: {},
      packages: { "**": { access: "$all", publish: "$all" } },
      web: { enable: false },
      log: { type: "stdout", level: "fatal" },
    },
  });
  const server: Server = await runServer(join(folder, "verdaccio.yaml"));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `//127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const url = `http:${address}`;
  writeFiles(folder, { npmrc: `${address}:_authToken=release-test\n`, "global-npmrc": "" });

  const settings = {
    registry: url,
    userconfig: join(folder, "npmrc"),
    globalconfig: join(folder, "global-npmrc"),
    cache: join(folder, "npm-cache"),
    noproxy: "127.0.0.1",
    audit: "false",
    fund: "false",
    update_notifier: "false",
  };
  const env = {
    ...Object.fromEntries(Object.entries(outsideEnvironment()).filter(([name]) => !/^p?npm_/i.test(name))),
    ...Object.fromEntries(Object.entries(settings).map(([name, value]) => [`npm_config_${name}`, value])),
    // These are where pnpm keeps its store and its cache.
    XDG_DATA_HOME: join(folder, "data"),
    XDG_CACHE_HOME: join(folder, "cache"),
    PNPM_HOME: join(folder, "data/pnpm"),
  };
  return {
    url,
    env,
    async versions(name: string): Promise<string[]> {
      const { versions = {} } = (await (await fetch(url + name.replace("/", "%2f"))).json()) as { versions?: object };
      return Object.keys(versions);
    },
    close(): void {
      server.close();
      server.closeAllConnections();
    },
  };
}
