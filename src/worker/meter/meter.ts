import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { type Reading, withEvent } from "../../core/agents/metering/response.ts";
import { Tally } from "../../core/agents/metering/tally.ts";
import type { Price } from "../../core/agents/usage.ts";
import type { Usage } from "../../core/formats/result.ts";
import { messageOf } from "../errors.ts";
import { withRealKey } from "./credentials.ts";
import { forwarderTo, MAX_HEADER_BYTES } from "./forward.ts";
import { bodyReader } from "./read-body.ts";

const MODEL_CALL = /(?:\/(?:messages|completions|responses)|:(?:stream)?generateContent)(?:\?|$)/i;
const MODEL_IN_PATH = /\/models\/([^/:?]+):/;

export interface MeterOptions {
  allowanceUsd: number;
  price: Price;
  /** For a response that does not name its own. */
  model: string;
  /** Called whenever the count has grown. */
  onUsage: (usage: Usage) => void;
}

/** Stands on loopback between an agent and its provider. It holds the key, counts each response, and refuses past the allowance. */
export class Meter {
  /** A request got through, or failed as it would have without the meter. */
  wasUsed = false;
  hasRefused = false;
  readonly #options: MeterOptions;
  readonly #tally: Tally;
  readonly #servers: Server[] = [];
  readonly #underWay = new Set<Promise<void>>();
  /** The responses that have arrived whole, and are still being unpacked. */
  readonly #unread = new Set<Promise<void>>();
  readonly #spent = new AbortController();
  readonly #closed = new AbortController();

  constructor(options: MeterOptions) {
    this.#options = options;
    this.#tally = new Tally(options.price);
  }

  /** Aborts once a request has been refused, and the responses that were paid for have ended. */
  get spent(): AbortSignal {
    return this.#spent.signal;
  }

  /** Serves one provider, and gives the base URL to use in its place. `keys` maps what the agent holds to the real keys. */
  async listen(provider: URL, keys: Map<string, string>): Promise<string> {
    const forward = forwarderTo(provider, this.#closed.signal);
    const serve = async (request: IncomingMessage, response: ServerResponse) => {
      const head = withRealKey(request, keys);
      if (!head?.path.startsWith("/")) return refuse(response, 401, "It takes only this run's own key.");
      await Promise.all(this.#unread);
      if (this.#tally.spentUsd >= this.#options.allowanceUsd) return this.#stop(response);
      const passing = forward(head, request, response, (reply) => this.#count(head.path, reply)).catch(
        (error: NodeJS.ErrnoException) => {
          // The agent may trust a certificate that Node does not.
          this.wasUsed ||= !/CERT|SIGNATURE|ISSUER/.test(error.code ?? "");
          refuse(response, 502, `It could not connect to ${provider.host}: ${messageOf(error)}`);
        },
      );
      await during(this.#underWay, passing);
    };
    const limits = { requestTimeout: 0, headersTimeout: 0, keepAliveTimeout: 0, maxHeaderSize: MAX_HEADER_BYTES };
    const server = createServer(limits, (request, response) => void serve(request, response));
    // A WebSocket would hide the usage. This answer makes a client use plain requests.
    server.on("upgrade", (_, socket) =>
      socket.on("error", () => undefined).end(`HTTP/1.1 426 Upgrade Required\r\n\r\n`),
    );
    this.#servers.push(server);
    await once(server.listen(0, "127.0.0.1"), "listening");
    const rest = provider.pathname.replace(/\/$/, "") + provider.search;
    return `http://127.0.0.1:${(server.address() as AddressInfo).port}${rest}`;
  }

  /** Cuts off what is still under way. The usage is empty if the agent never came this way. */
  async close(): Promise<Usage> {
    for (const server of this.#servers) server.close().closeAllConnections();
    this.#closed.abort();
    await Promise.all(this.#underWay);
    return this.wasUsed ? this.#tally.usage : {};
  }

  #stop(response: ServerResponse): void {
    this.hasRefused = true;
    refuse(response, 402, "This iteration's allowance is spent.");
    void Promise.all(this.#underWay).then(() => this.#spent.abort());
  }

  async #count(url: string, reply: IncomingMessage): Promise<void> {
    this.wasUsed = true;
    const model = MODEL_IN_PATH.exec(url)?.[1] ?? this.#options.model;
    let reading: Reading | undefined;
    const body = bodyReader(reply.headers, (json) => {
      reading = withEvent(reading, json);
      if (!reading) return;
      this.#tally.update(reply, { ...reading, model: reading.model ?? model });
      this.#options.onUsage(this.#tally.usage);
    });
    await new Promise((resolve) => reply.on("data", body.write).on("close", resolve));
    await during(this.#unread, body.end());
    this.#tally.end(reply, reply.statusCode === 200 && MODEL_CALL.test(url));
  }
}

async function during(set: Set<Promise<void>>, work: Promise<void>): Promise<void> {
  set.add(work);
  await work;
  set.delete(work);
}

/** In a shape that each provider's clients can show. */
function refuse(response: ServerResponse, code: number, why: string): void {
  if (response.headersSent) return;
  const error = { type: "api_error", code, message: `Ralph's meter refused this request. ${why}` };
  response.writeHead(code, { "content-type": "application/json" }).end(JSON.stringify({ type: "error", error }));
}
