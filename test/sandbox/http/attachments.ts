import { createHmac, randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import type { Hub } from "../state/hub.ts";
import type { Repo } from "../state/model.ts";

export const ATTACHMENT_PATH = /^\/(?:user-attachments\/(?:assets|files)|storage\/user\/1\/files)\/([\w-]+)/;
const LINK_LIFETIME_MS = 300_000;

/** An image's address has no name in it. Any other file's has. */
export function attach(repo: Repo, name: string, content: Buffer) {
  const { hub } = repo;
  const image = /\.(png|jpeg|gif)$/.exec(name)?.[1];
  const id = image ? randomUUID() : String(hub.nextId());
  const path = `/user-attachments/${image ? `assets/${id}` : `files/${id}/${encodeURIComponent(name)}`}`;
  hub.attachments.set(id, { repo, path, type: image ? `image/${image}` : "application/octet-stream", content });
  return hub.origin + path;
}

const signature = (hub: Hub, id: string, expires: number) =>
  createHmac("sha256", hub.webhookSecret).update(`${id} ${expires}`).digest("hex");

/** On the server's own host, as an Enterprise Server has it. */
export function signedLink(hub: Hub, id: string) {
  const expires = hub.now() + LINK_LIFETIME_MS;
  return `${hub.origin}/storage/user/1/files/${id}?expires=${expires}&token=${signature(hub, id, expires)}`;
}

/** A private repository's attachment is shown to a browser that is signed in, and to no token. */
export function serveAttachment(hub: Hub, response: ServerResponse, { pathname, searchParams }: URL) {
  const [, id] = ATTACHMENT_PATH.exec(pathname);
  const attachment = hub.attachments.get(id);
  if (pathname === attachment?.path && !attachment.repo.settings.private)
    return response.writeHead(302, { location: signedLink(hub, id) }).end();
  const expires = Number(searchParams.get("expires"));
  return attachment && hub.now() < expires && searchParams.get("token") === signature(hub, id, expires)
    ? response.writeHead(200, { "content-type": attachment.type }).end(attachment.content)
    : response.writeHead(404).end("Not Found");
}
