import http, { type IncomingMessage, type ServerResponse } from "node:http";
import https from "node:https";
import { pipeline } from "node:stream";
import { HttpsProxyAgent } from "https-proxy-agent";
import { getProxyForUrl } from "proxy-from-env";
import type { Head } from "./credentials.ts";

export const MAX_HEADER_BYTES = 256 * 1024;

/** Sends requests on to one origin, through the proxy that this process's environment names for it. */
export function forwarderTo(origin: URL) {
  const proxy = getProxyForUrl(origin.href);
  const agent = proxy ? new HttpsProxyAgent(proxy, { keepAlive: true }) : undefined;
  const { request: send } = origin.protocol === "https:" ? https : http;

  /** Of the head, changes only `Host`. `read` gets the reply before its first byte, and what it gives is awaited. */
  return (
    head: Head,
    request: IncomingMessage,
    response: ServerResponse,
    read: (reply: IncomingMessage) => Promise<void>,
  ) =>
    new Promise<void>((resolve, reject) => {
      const headers = head.headers.map((text, at, all) =>
        at % 2 === 1 && all[at - 1]?.toLowerCase() === "host" ? origin.host : text,
      );
      const options = { agent, method: request.method, path: head.path, headers, maxHeaderSize: MAX_HEADER_BYTES };
      const outgoing = send(origin.origin, options, (reply) => {
        response.sendDate = false;
        response.writeHead(reply.statusCode ?? 502, reply.statusMessage, reply.rawHeaders).flushHeaders();
        // If either side hangs up, the other sees that.
        pipeline(reply, response, () => undefined);
        resolve(read(reply));
      });
      request.pipe(outgoing.on("error", reject));
      response.on("close", () => response.writableFinished || outgoing.destroy());
    });
}
