import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { Probot } from "probot";
import type { Registry } from "prom-client";
import type { Config } from "./config.ts";

/** GitHub sends no webhook larger than this. */
const MAX_WEBHOOK_BYTES = 25 * 1024 * 1024;

/** Serves webhooks, `/healthz` and `/metrics`. */
export async function listen(probot: Probot, registry: Registry, { host, port }: Config): Promise<Server> {
  const webhooks = await probot.getNodeMiddleware();
  const server = createServer((request, response) => {
    const reply = (status: number, text: string, type = "text/plain") =>
      void response.writeHead(status, { "content-type": type }).end(text);
    async function route(): Promise<void> {
      const path = request.url?.split("?")[0];
      if (path === "/healthz") return reply(200, "ok\n");
      if (path === "/metrics") return reply(200, await registry.metrics(), registry.contentType);
      // The body is held in memory until its signature has been checked. A proxy may send it without a length.
      if (Number(request.headers["content-length"]) > MAX_WEBHOOK_BYTES)
        return reply(413, "A webhook is at most 25 MB.\n");
      const handled = webhooks(request, response);
      let size = 0;
      request.on("data", (chunk: Buffer) => (size += chunk.length) > MAX_WEBHOOK_BYTES && request.destroy());
      if (!(await handled)) reply(404, "Not found.\n");
    }
    route().catch((error: unknown) => {
      probot.log.error({ err: error }, "A request failed.");
      response.destroy();
    });
  });
  await once(server.listen(port, host), "listening").catch((cause: Error) => {
    throw new Error(`Ralph cannot listen on ${host}:${port} (${cause.message}). Set HOST or PORT.`, { cause });
  });
  return server;
}
