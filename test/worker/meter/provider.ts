import { once } from "node:events";
import { createServer, request } from "node:http";
import { buffer } from "node:stream/consumers";
import { loadPrices } from "../../../src/worker/agents/prices.ts";
import { Meter } from "../../../src/worker/meter/meter.ts";

export const KEY = "the-real-key-of-the-provider";
export const HELD = "placeholder";

/** A server on loopback. `answer` also gets the number of the request, from 1. */
export async function aProvider(answer) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    const { url, method, headers } = incoming;
    answer(response, requests.push({ url, method, headers, body: String(await buffer(incoming)) }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => void server.close().closeAllConnections();
  return { server, requests, close, url: `http://127.0.0.1:${server.address()["port"]}` };
}

export async function aMeter(url: string, allowanceUsd = 1000) {
  const meter = new Meter({ allowanceUsd, price: await loadPrices(), model: "", onUsage: () => undefined });
  return { meter, url: await meter.listen(new URL(url), new Map([[HELD, KEY]])) };
}

/** Unlike `fetch`, it leaves the body as it was sent. */
export async function post(url: string, headers: object = { "x-api-key": HELD }) {
  const [reply] = await once(request(url, { method: "POST", headers: { ...headers } }).end("{}"), "response");
  return reply;
}

/** What costs $0.30. */
export const ANSWER = JSON.stringify({
  type: "message",
  model: "claude-sonnet-4-6",
  usage: { input_tokens: 50_000, output_tokens: 10_000 },
});

const FETCH = `fetch(process.env.ANTHROPIC_BASE_URL + "/v1/messages", { method: "POST", headers: { "x-api-key": process.env.ANTHROPIC_API_KEY } })`;

/** A shell command that asks the model so many times, and fails at the first error. */
export const asks = (times: number) =>
  `${process.execPath} --input-type=module -e 'for (let n = 0; n < ${times}; n++) { const reply = await ${FETCH}; await reply.text(); if (!reply.ok) process.exit(1); }'`;
