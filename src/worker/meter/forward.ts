import http, { type IncomingMessage, type ServerResponse } from "node:http";
import https from "node:https";
import { pipeline } from "node:stream";
import { HttpsProxyAgent } from "https-proxy-agent";
import { getProxyForUrl } from "proxy-from-env";
import type { Head } from "./credentials.ts";

export const MAX_HEADER_BYTES = 256 * 1024;

type Read = (reply: IncomingMessage) => Promise<void>;

/** Sends requests on to one origin, until `closed` aborts. */
export function forwarderTo(origin: URL, closed: AbortSignal) {
  const proxy = proxyFor(origin);
  const agent = proxy ? new HttpsProxyAgent(proxy, { keepAlive: true, signal: closed }) : undefined;
  const { request: send } = origin.protocol === "https:" ? https : http;

  /** Of the head, changes only `Host`. `read` gets the reply before its first byte, and what it gives is awaited. */
  return (head: Head, request: IncomingMessage, response: ServerResponse, read: Read) =>
    new Promise<void>((resolve, reject) => {
      const headers = head.headers.map((text, at) =>
        at % 2 === 1 && isHeader(head.headers, at, "host") ? origin.host : text,
      );
      const options = { agent, method: request.method, path: head.path, headers, maxHeaderSize: MAX_HEADER_BYTES };
      const outgoing = send(origin.origin, options, (reply) => {
        passHead(reply, response);
        // If either side hangs up, the other sees that.
        pipeline(reply, response, () => undefined);
        resolve(read(reply));
      });
      request.pipe(outgoing.on("error", reject));
      response.on("close", () => response.writableFinished || outgoing.destroy());
    });
}

/** Whether the name or the value at this place is that header's. */
const isHeader = (headers: string[], at: number, name: string) => headers[at - (at % 2)]?.toLowerCase() === name;

/** Node reads these two oddities, and throws at writing them. */
function passHead(
  { statusCode = 502, statusMessage = "", rawHeaders }: IncomingMessage,
  response: ServerResponse,
): void {
  const headers = rawHeaders.filter((_, at) => !isHeader(rawHeaders, at, "trailer"));
  response.sendDate = false;
  response.writeHead(statusCode, statusMessage.replace(/\p{Cc}/gu, " "), headers).flushHeaders();
}

/** The one that the agent would use. The library alone would also take `ALL_PROXY`, and a bare host for one that speaks TLS. */
function proxyFor({ href, protocol }: URL): string | undefined {
  const variable = `${protocol.slice(0, -1)}_proxy`;
  const proxy = getProxyForUrl(href) && (process.env[variable] || process.env[variable.toUpperCase()]);
  return proxy && (proxy.includes("://") ? proxy : `http://${proxy}`);
}
