import { randomUUID } from "node:crypto";
import type { Clock } from "../state/clock.ts";
import { listen } from "./listen.ts";

const LINK_LIFETIME_MS = 60_000;

export type Storage = Awaited<ReturnType<typeof startStorage>>;

/** Where logs and artifacts are redirected to: another origin, which rejects a GitHub token that is sent on to it. */
export async function startStorage(clock: Clock) {
  const links = new Map<string, { content: Buffer; type: string; expiresAt: number }>();
  const { origin, close } = await listen((request, response) => {
    const link = links.get(request.url);
    if (request.headers.authorization) return response.writeHead(401).end("InvalidAuthenticationInfo");
    if (!link || clock.now() > link.expiresAt) return response.writeHead(403).end("AuthenticationFailed");
    return response
      .writeHead(200, { "content-type": link.type, "content-length": link.content.length })
      .end(link.content);
  });
  function linkTo(content: Buffer, type: string) {
    for (const [path, { expiresAt }] of links) if (clock.now() > expiresAt) links.delete(path);
    const path = `/${randomUUID()}`;
    links.set(path, { content, type, expiresAt: clock.now() + LINK_LIFETIME_MS });
    return origin + path;
  }
  return { linkTo, close };
}
