import { execFile } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve as resolvePath } from "node:path";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { ZipFile } from "yazl";
import { GIT_ENV } from "../git/store.ts";
import { authorize } from "../state/access.ts";
import type { Actor, Run } from "../state/model.ts";
import { resolve } from "../state/refs.ts";
import type { JobLog } from "./log.ts";

export interface StandInCall {
  run: Run;
  token: Actor;
  workspace: string;
  inputs: Record<string, string>;
  log: JobLog;
  /** Things to do when the job ends. */
  cleanups: (() => void)[];
}

/** The runner went away in mid-job, so not even `always()` steps run. */
export class RunnerLost extends Error {}

async function checkout({ run, token, workspace, inputs, log }: StandInCall) {
  const { repo } = run;
  authorize(repo, token, "contents:read");
  const sha = inputs.ref ? resolve(repo, inputs.ref) : run.sha;
  if (!sha) throw new Error(`A branch or tag with the name '${inputs.ref}' could not be found`);
  const branch = (inputs.ref || run.ref).replace("refs/heads/", "");
  const isBranch = repo.git.refs.has(`refs/heads/${branch}`);
  const cwd = resolvePath(workspace, inputs.path ?? ".");
  const git = (...args: string[]) => promisify(execFile)("git", args, { cwd, env: GIT_ENV });
  const depth = inputs["fetch-depth"] ?? "1";
  const everything = ["+refs/heads/*:refs/remotes/origin/*", "+refs/tags/*:refs/tags/*", sha];
  const wanted =
    depth === "0" ? everything : [`--depth=${depth}`, isBranch ? `+${sha}:refs/remotes/origin/${branch}` : sha];
  const header = `AUTHORIZATION: basic ${Buffer.from(`x-access-token:${token.token}`).toString("base64")}`;
  mkdirSync(cwd, { recursive: true });
  await git("init", "--quiet");
  appendFileSync(
    join(cwd, ".git/config"),
    `[remote "origin"]\n\turl = ${repo.htmlUrl}\n\tfetch = +refs/heads/*:refs/remotes/origin/*\n[gc]\n\tauto = 0\n` +
      (inputs["persist-credentials"] === "false" ? "" : `[http "${repo.hub.origin}/"]\n\textraheader = ${header}\n`),
  );
  await git("fetch", "--quiet", "--no-tags", "--no-auto-gc", "--update-shallow", repo.git.dir, ...wanted);
  await git("checkout", "--quiet", "--force", ...(isBranch ? ["-B", branch] : ["--detach"]), sha);
  log.write(`Syncing repository: ${repo.fullName}`);
  log.group(
    "Fetching the repository",
    `[command]/usr/bin/git -c protocol.version=2 fetch --no-tags --prune origin ${wanted.join(" ")}`,
  );
  log.group(
    "Checking out the ref",
    `[command]/usr/bin/git checkout --progress --force ${sha}`,
    `HEAD is now at ${sha.slice(0, 7)}`,
  );
  return { commit: sha, ref: inputs.ref || run.ref };
}

function filesUnder(path: string) {
  if (!existsSync(path)) return [];
  if (!statSync(path).isDirectory()) return [{ file: path, name: basename(path) }];
  return readdirSync(path, { recursive: true, encoding: "utf8" })
    .map((name) => ({ file: join(path, name), name }))
    .filter(({ file }) => statSync(file).isFile());
}

async function uploadArtifact({ run, workspace, inputs, log }: StandInCall) {
  const { repo } = run;
  const { name = "artifact", path = "" } = inputs;
  if (repo.quirks.lostRunners > 0 && repo.quirks.lostRunners--) throw new RunnerLost();
  const paths = path
    .split("\n")
    .filter(Boolean)
    .map((line) => resolvePath(workspace, line.trim()));
  const files = paths
    .flatMap((root) =>
      filesUnder(root).map((found) =>
        paths.length > 1 ? { ...found, name: relative(dirname(root), found.file) } : found,
      ),
    )
    .filter((found) => inputs["include-hidden-files"] === "true" || !/(^|\/)\./.test(found.name));
  if (files.length === 0) {
    const message = `No files were found with the provided path: ${path}. No artifacts will be uploaded.`;
    if (inputs["if-no-files-found"] === "error") throw new Error(message);
    return void log.annotate("warning", message);
  }
  if (repo.quirks.artifactQuotaFull) {
    throw new Error(
      "Failed to CreateArtifact: Artifact storage quota has been hit. Unable to upload any new artifacts. Usage is recalculated every 6-12 hours.",
    );
  }
  // Only this attempt's artifacts clash: re-running failed jobs can leave two with one name.
  const twin = repo.artifacts.find(
    (other) => other.run === run && other.name === name && other.createdAt >= run.startedAt,
  );
  if (twin && inputs.overwrite !== "true")
    throw new Error(
      "Failed to CreateArtifact: (409) Conflict: an artifact with this name already exists on the workflow run",
    );
  const archive = new ZipFile();
  for (const found of files) archive.addFile(found.file, found.name, { mode: 0o100644 });
  archive.end();
  const [zip, id] = [await buffer(archive.outputStream), repo.hub.nextId()];
  const expired = repo.quirks.expiringArtifacts > 0 && Boolean(repo.quirks.expiringArtifacts--);
  repo.artifacts = [
    ...repo.artifacts.filter((other) => other !== twin),
    { id, run, name, zip, createdAt: repo.hub.now(), expired },
  ];
  log.write(`Artifact ${name} has been successfully uploaded! Final size is ${zip.length} bytes. Artifact ID is ${id}`);
  return { "artifact-id": String(id) };
}

function createAppToken({ run: { repo }, inputs, log, cleanups }: StandInCall) {
  const { hub } = repo;
  const { id, slug } = hub.apps.ralph;
  const key = String(hub.keys.privateKey.export({ type: "pkcs1", format: "pem" }));
  if (
    ![`Iv1.${id}`, String(id)].includes(inputs["client-id"] ?? inputs["app-id"]) ||
    inputs["private-key"]?.trim() !== key.trim()
  ) {
    throw new Error("A JSON web token could not be decoded");
  }
  const asked = Object.entries(inputs).filter(([name]) => name.startsWith("permission-"));
  const permissions =
    asked.length > 0
      ? Object.fromEntries(asked.map(([name, level]) => [name.slice(11).replaceAll("-", "_"), level]))
      : undefined;
  const repositories = inputs.repositories
    ? inputs.repositories.trim().split(/[\s,]+/)
    : inputs.owner
      ? undefined
      : [repo.name];
  const { token } = hub.grantInstallation(inputs.owner || repo.owner.login, { permissions, repositories });
  log.mask(token);
  cleanups.push(() => hub.tokens.delete(token));
  return { token, "app-slug": slug, "installation-id": String(hub.installationId(repo.owner)) };
}

const STAND_INS = {
  "actions/checkout": checkout,
  "actions/upload-artifact": uploadArtifact,
  "actions/create-github-app-token": createAppToken,
};

/** What stands in for a published action. Toolchains and caches do nothing: steps use this machine's programs. */
export function standInFor(uses: string): ((call: StandInCall) => object | Promise<object | undefined>) | undefined {
  const [name] = uses.split("@");
  return STAND_INS[name] ?? (/setup|toolchain|cache/.test(name) && !name.startsWith("./") ? () => ({}) : undefined);
}
