/*
atlaspack-vite.ts: runs atlaspack from Vite 6 or later. In vite.config.js or vite.config.ts:

    import atlaspack from "./atlaspack-vite.ts";

    export default { plugins: [atlaspack()] };

It builds the atlases of the atlaspack.toml that lies beside Vite's config.

`vite dev` builds on every save and reloads the page. A failed build shows in Vite's overlay.

`vite build` builds first, and fails if that does. An atlas inside Vite's root is shipped under its own
path, so "data/atlas.json" is its URL both in development and in production.
*/

import { spawn } from "node:child_process";
import { readFile } from "node:fs/promises";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import type { Plugin, ResolvedConfig, ViteDevServer } from "vite";

export interface Options {
  /** How to start atlaspack if it is not on the PATH, such as `[".venv/bin/atlaspack"]`. */
  command?: string[];
  /** More arguments for `atlaspack build`, such as `["--strict"]`. */
  buildArgs?: string[];
  /** More arguments for `atlaspack watch`, such as `["--edit"]`. */
  watchArgs?: string[];
}

/** What this file reads of the output of `--json`. */
interface Result {
  errors: { message: string }[];
  atlases: { name: string; notes: string[]; outputs: string[]; written: string[]; removed: string[] }[];
}

const NAMES_FILE = /\.(ts|py|cs|h|gd|lua|rs)$/i; // source code, which is not shipped
const MOST_LINES_KEPT = 20;
const HOW_TO_INSTALL =
  'It needs Python 3.11 or later: run "pipx install ." in a clone of its repository. ' +
  'If you have it, say where: atlaspack({ command: ["path/to/atlaspack"] })';

export default function atlaspack(options: Options = {}): Plugin {
  const { command = ["atlaspack"], buildArgs = [], watchArgs = [] } = options;
  let config: ResolvedConfig;
  // On a restart, Vite makes the new server before it closes the old one.
  const stoppers = new WeakMap<object, () => Promise<unknown>>();
  return {
    name: "atlaspack",
    configResolved(resolved) {
      config = resolved;
    },
    async buildStart() {
      if (config.command !== "build") return;
      const { child, ended } = start(config, command, ["build", "--json", ...buildArgs]);
      const [json, failure] = await Promise.all([text(child.stdout), ended]);
      if (failure) this.error(failure);
      const result: Result = JSON.parse(json);
      logBuilt(config, result);
      if (this.environment.config.consumer !== "client") return;
      for (const output of result.atlases.flatMap((atlas) => atlas.outputs)) {
        const file = resolve(folderOf(config), output);
        const fileName = pathInside(config.root, file);
        const isPublic = config.publicDir && pathInside(config.publicDir, file); // Vite copies those itself
        if (fileName && !isPublic && !NAMES_FILE.test(file)) {
          this.emitFile({ type: "asset", fileName, source: await readFile(file) });
        }
      }
    },
    async configureServer(server) {
      stoppers.set(server.environments.client, await watch(server, command, watchArgs));
    },
    async closeBundle() {
      await stoppers.get(this.environment)?.();
    },
  };
}

/** Waits for the first build, and gives a function that ends the watching. */
async function watch({ config, ws }: ViteDevServer, command: string[], args: string[]) {
  // With --until-eof it ends even if Vite is killed, since the system then closes the pipe.
  const { child, ended } = start(config, command, ["watch", "--json", "--until-eof", ...args]);
  let problem: string | undefined; // undefined until the first build, and empty after a good one

  function show(message: string) {
    problem = message;
    // Not through ws.send, which would keep the error for the next page even after it is mended.
    for (const client of message ? ws.clients : []) {
      client.send({ type: "error", err: { plugin: "atlaspack", message, stack: "" } });
    }
  }

  ws.on("connection", () => problem && show(problem));
  await new Promise<void>((ready, fail) => {
    createInterface({ input: child.stdout }).on("line", (line) => {
      const result: Result = JSON.parse(line);
      const [isFirst, wasBroken, isChanged] = [problem === undefined, !!problem, logBuilt(config, result)];
      show(result.errors.map((error) => error.message).join("\n"));
      if (!isFirst && (isChanged || (wasBroken && !problem))) ws.send({ type: "full-reload" });
      ready();
    });
    ended.then((failure) => {
      if (problem === undefined) fail(new Error(failure));
      else if (failure) show(`${failure}\nRestart Vite to build the atlas again.`);
    });
  });
  return () => {
    child.stdin.end();
    return ended;
  };
}

/** `ended` gives the reason why atlaspack failed, or else "". Its messages go to Vite's log. */
function start(config: ResolvedConfig, [program, ...first]: string[], args: string[]) {
  const env = { ...process.env, PYTHONIOENCODING: "utf-8" };
  const child = spawn(program!, [...first, ...args, "--quiet"], { cwd: folderOf(config), env });
  let said: string[] = [];
  createInterface({ input: child.stderr }).on("line", (line) => {
    said = [...said, line].slice(-MOST_LINES_KEPT);
    config.logger.warn(`atlaspack: ${line}`);
  });
  const ended = new Promise<string>((done) => {
    child.on("error", (error) => done(`cannot start atlaspack (${error.message}). ${HOW_TO_INSTALL}`));
    child.on("close", (code, signal) => {
      const end = `atlaspack ${args[0]} ended with ${signal ?? `status ${code}`}`;
      done(code === 0 ? "" : [end, ...said].join("\n"));
    });
  });
  return { child, ended };
}

/** Gives whether a file has changed that a game reads. The lock does not count. */
function logBuilt({ logger }: ResolvedConfig, { atlases }: Result) {
  const built = atlases.filter(
    ({ outputs, written, removed }) => removed.length || written.some((file) => outputs.includes(file)),
  );
  for (const { name, notes } of built) {
    logger.info([`atlaspack: built ${name}`, ...notes].join("\n  note: "));
  }
  return built.length > 0;
}

function folderOf({ configFile, root }: ResolvedConfig) {
  return configFile ? dirname(configFile) : root;
}

/** With "/" between its parts, or "" if the file is not in the folder. */
function pathInside(folder: string, file: string) {
  const parts = relative(folder, file).split(sep);
  return parts[0] === ".." || isAbsolute(parts.join(sep)) ? "" : parts.join("/");
}
