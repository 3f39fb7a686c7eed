import { spawn } from "node:child_process";
import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { gunzipSync } from "node:zlib";
import { GIT_ENV, NO_COMMIT } from "../git/store.ts";
import { authorize } from "../state/access.ts";
import { found, ApiError } from "../state/errors.ts";
import type { Hub } from "../state/hub.ts";
import type { Actor, Repo } from "../state/model.ts";
import { guardRef, moveRef } from "../state/refs.ts";
import { authenticate } from "./authenticate.ts";
import { readBody } from "./listen.ts";

export const GIT_PATH = /^\/([^/]+\/[^/]+?)(?:\.git)?\/(info\/refs|git-upload-pack|git-receive-pack)$/;
const FLUSH = "0000";

const packet = (line: string) => `${(Buffer.byteLength(line) + 5).toString(16).padStart(4, "0")}${line}\n`;

function git(repo: Repo, args: string[], input: Buffer, protocol = "") {
  const child = spawn("git", args, {
    cwd: repo.git.dir,
    env: { ...GIT_ENV, GIT_PROTOCOL: protocol },
    stdio: ["pipe", "pipe", "ignore"],
  });
  // Git may stop reading early; its exit code says whether that matters.
  child.stdin.on("error", () => undefined).end(input);
  return child;
}

function advertiseForPush(repo: Repo) {
  const lines = [...repo.git.refs].map(([ref, sha]) => `${sha} ${ref}`);
  lines[0] = `${lines[0] ?? `${NO_COMMIT} capabilities^{}`}\0report-status delete-refs ofs-delta`;
  return lines.map(packet).join("") + FLUSH;
}

/** Git only unpacks the objects. The refs move here, so that a push meets the same rules as the API and fires the same events. */
async function receivePush(repo: Repo, actor: Actor, body: Buffer) {
  const commands = [];
  let at = 0;
  for (let size; (size = parseInt(body.toString("latin1", at, at + 4), 16)) > 0; at += size) {
    const line = body.toString("utf8", at + 4, at + size).split("\0")[0];
    if (!line.startsWith("shallow")) commands.push(line.trim().split(" "));
  }
  if (commands.length === 0) return "";
  const pack = body.subarray(at + 4);
  const [code] = pack.length > 0 ? await once(git(repo, ["unpack-objects", "-q"], pack), "exit") : [0];
  if (code !== 0) return packet("unpack failed") + FLUSH;
  const results = commands.map(([before, after, ref]) => {
    const target = after === NO_COMMIT ? undefined : after;
    try {
      if ((repo.git.refs.get(ref) ?? NO_COMMIT) !== before) throw new ApiError(422, "cannot lock ref");
      guardRef(repo, actor, ref, target, true);
    } catch (error) {
      if (error instanceof ApiError) return `ng ${ref} ${error.message}`;
      throw error;
    }
    moveRef(repo, actor, ref, target);
    return `ok ${ref}`;
  });
  return ["unpack ok", ...results].map(packet).join("") + FLUSH;
}

/** Git's smart HTTP protocol: clone, fetch and push. */
export async function serveGit(hub: Hub, request: IncomingMessage, response: ServerResponse, url: URL) {
  const [, name, endpoint] = GIT_PATH.exec(url.pathname);
  const advertising = endpoint === "info/refs";
  const service = advertising ? url.searchParams.get("service") : endpoint;
  const pushing = service === "git-receive-pack";
  const [repo, sent] = [hub.repos.get(name.toLowerCase()), await readBody(request)];
  let actor: Actor;
  try {
    actor = authenticate(hub, request.headers.authorization);
    authorize(found(repo), actor, pushing ? "contents:write" : "contents:read");
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const headers = { "content-type": "text/plain", "www-authenticate": 'Basic realm="GitHub"' };
    return void response.writeHead(actor ? error.status : 401, headers).end(error.message);
  }
  const body = request.headers["content-encoding"] === "gzip" ? gunzipSync(sent) : sent;
  const protocol = String(request.headers["git-protocol"] ?? "");
  response.writeHead(200, { "content-type": `application/x-${service}-${advertising ? "advertisement" : "result"}` });
  if (advertising) response.write(packet(`# service=${service}`) + FLUSH);
  if (pushing) return void response.end(advertising ? advertiseForPush(repo) : await receivePush(repo, actor, body));
  const { stdout } = git(
    repo,
    ["upload-pack", "--stateless-rpc", ...(advertising ? ["--advertise-refs"] : []), "."],
    body,
    protocol,
  );
  stdout.pipe(response.on("close", () => stdout.destroy()));
}
