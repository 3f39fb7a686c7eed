import { once } from "node:events";
import { connect } from "node:net";
import { buffer, text } from "node:stream/consumers";
import { setImmediate as nextTurn } from "node:timers/promises";
import { brotliCompressSync, deflateSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { aMeter, ANSWER, aProvider, HELD, KEY, post } from "./provider.ts";

const SSE = { "content-type": "text/event-stream" };
const stream = (events, end = "\n") =>
  events.map((event) => `event: e${end}data: ${JSON.stringify(event)}${end}${end}`).join("");

async function behindMeter(answer, allowanceUsd?: number) {
  const provider = await aProvider(answer);
  const { meter, url } = await aMeter(`${provider.url}/v1`, allowanceUsd);
  onTestFinished(() => (provider.close(), meter.close().then(() => undefined)));
  return { provider, meter, url };
}

// Each is 1,000 tokens in, of which 400 are read from the cache, and 50 out, of which 20 are reasoning.
const anthropic = { input_tokens: 500, cache_read_input_tokens: 400, cache_creation_input_tokens: 100 };
const message = (output_tokens) => ({
  type: "message",
  model: "claude-sonnet-4-6",
  usage: { ...anthropic, output_tokens },
});
const chat = {
  prompt_tokens: 1000,
  completion_tokens: 50,
  total_tokens: 1050,
  prompt_tokens_details: { cached_tokens: 400 },
};
const response = {
  model: "gpt-4.1",
  usage: {
    input_tokens: 1000,
    output_tokens: 50,
    input_tokens_details: { cached_tokens: 400 },
    output_tokens_details: { reasoning_tokens: 20 },
  },
};
const gemini = (candidatesTokenCount) => ({
  modelVersion: "gemini-2.5-pro",
  usageMetadata: { promptTokenCount: 1000, cachedContentTokenCount: 400, candidatesTokenCount, thoughtsTokenCount: 20 },
});

/** Each format as a whole body and as a stream around some words, with its cost by the providers' list prices. */
const FORMATS = [
  {
    whole: (words) => ({ ...message(50), words }),
    events: (words) => [
      { type: "message_start", message: message(1) },
      { words },
      { type: "message_delta", usage: { output_tokens: 50 } },
    ],
    costUsd: (500 * 3 + 400 * 0.3 + 100 * 3.75 + 50 * 15) / 1e6,
  },
  {
    whole: (words) => ({ model: "gpt-4.1", words, usage: chat }),
    events: (words) => [{ model: "gpt-4.1", words, usage: null }, { model: "gpt-4.1", usage: chat }, "[DONE]"],
    costUsd: (600 * 2 + 400 * 0.5 + 50 * 8) / 1e6,
  },
  {
    whole: (words) => ({ ...response, words }),
    events: (words) => [
      { type: "response.created", response: { usage: null } },
      { words },
      { type: "response.completed", response },
    ],
    costUsd: (600 * 2 + 400 * 0.5 + 50 * 8) / 1e6,
  },
  {
    whole: (words) => [{ ...gemini(3), words }, gemini(30)],
    events: (words) => [{ ...gemini(3), words }, gemini(30)],
    costUsd: (600 * 1.25 + 400 * 0.125 + 50 * 10) / 1e6,
  },
];
const ENCODINGS = { identity: (body) => body, gzip: gzipSync, deflate: deflateSync, br: brotliCompressSync };

test("any response, in any chunks, compressed or not, arrives unchanged and gives the same usage", async () => {
  const cases = fc.record({
    format: fc.constantFrom(...FORMATS),
    lineEnd: fc.constantFrom(undefined, "\n", "\r\n"),
    words: fc.oneof(
      fc.string({ unit: "grapheme", maxLength: 200 }),
      fc.constant('\ndata: {"usage": {"input_tokens": 9999}}\n'),
    ),
    encoding: fc.constantFrom(...Object.keys(ENCODINGS)),
    sizes: fc.array(fc.integer({ min: 1, max: 60 }), { maxLength: 30 }),
  });
  const holds = async ({ format, lineEnd, words, encoding, sizes }) => {
    const plain = lineEnd ? stream(format.events(words), lineEnd) : JSON.stringify(format.whole(words), null, 1);
    const body = ENCODINGS[encoding](Buffer.from(plain));
    const provider = await aProvider(async (reply) => {
      reply.writeHead(200, { ...(lineEnd && SSE), "content-encoding": encoding });
      let at = 0;
      for (const size of sizes) await nextTurn(reply.write(body.subarray(at, (at += size))));
      reply.end(body.subarray(at));
    });
    const { meter, url } = await aMeter(provider.url);
    const arrived = await buffer(await post(`${url}/v1/messages`));
    const usage = await meter.close();
    provider.close();

    expect(arrived.equals(body)).toBe(true);
    expect(usage).toEqual({
      metered: true,
      inputTokens: 1000,
      outputTokens: 50,
      costUsd: expect.closeTo(format.costUsd, 8),
    });
  };
  await fc.assert(fc.asyncProperty(cases, holds), { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 150) });
});

test.each([
  ["x-api-key", (key) => key],
  ["authorization", (key) => `Bearer ${key}`],
  ["x-goog-api-key", (key) => key],
])("only the credential in %s and the host are swapped, and the reply's head is as it came", async (name, valueOf) => {
  const head = ["Set-Cookie", "a=1", "Set-Cookie", "b=2", "Retry-After", "7", "Content-Length", "3"];
  const { provider, url } = await behindMeter((reply) => reply.writeHead(429, "Slow", head).end("odd"));
  const reply = await post(`${url}/other/${HELD}?beta=true`, { [name]: valueOf(HELD), "x-echo": HELD });

  expect(provider.requests).toMatchObject([
    {
      url: `/v1/other/${HELD}?beta=true`,
      body: "{}",
      headers: { [name]: valueOf(KEY), "x-echo": HELD, host: new URL(provider.url).host },
    },
  ]);
  expect([reply.statusCode, reply.statusMessage, await text(reply)]).toEqual([429, "Slow", "odd"]);
  expect(reply.rawHeaders.slice(0, head.length)).toEqual(head);
});

test("without the placeholder, nothing is forwarded", async () => {
  const { provider, url, meter } = await behindMeter((reply) => reply.end());
  for (const headers of [{}, { "x-api-key": "guess" }, { "x-other": HELD }])
    expect((await post(`${url}/messages`, headers)).statusCode).toBe(401);

  expect([provider.requests, await meter.close()]).toEqual([[], {}]);
});

test("each chunk arrives before the next is sent, and a stream that is cut off is booked at what is known", async () => {
  let upstream;
  const first = stream([{ type: "message_start", message: message(1) }]);
  const { url, meter } = await behindMeter((reply) => (upstream = reply.writeHead(200, SSE)).write(first));
  const reply = await post(`${url}/messages`);
  expect(String((await once(reply, "data"))[0])).toBe(first);
  upstream.destroy();

  await expect(text(reply)).rejects.toThrow("aborted");
  expect(await meter.close()).toMatchObject({ inputTokens: 1000, outputTokens: 1 });
});

test("an agent that hangs up ends the provider's work", async () => {
  let upstream;
  const { url } = await behindMeter((reply) => (upstream = reply.writeHead(200, SSE)).flushHeaders());
  const reply = await post(`${url}/messages`);
  reply.destroy();

  await once(upstream, "close");
  expect(upstream.writableFinished).toBe(false);
});

test("past the allowance it refuses, and stops the agent once what is under way has ended", async () => {
  let slow;
  const { url, meter, provider } = await behindMeter(
    (reply, n) => (n === 1 ? (slow = reply).flushHeaders() : reply.end(ANSWER)),
    0.5,
  );
  const statuses = [];
  for (let n = 0; n < 4; n++) {
    const reply = await post(`${url}/messages`);
    statuses.push(reply.statusCode);
    if (n > 0) await text(reply);
  }
  expect([statuses, provider.requests.length, meter.spent.aborted]).toEqual([[200, 200, 200, 402], 3, false]);

  slow.end(ANSWER);
  await once(meter.spent, "abort");
  expect(await meter.close()).toMatchObject({ costUsd: 0.9 });
});

test("a model with no price is unknown, and counts as its provider's top model", async () => {
  const { url, meter } = await behindMeter(
    (reply) => reply.end(ANSWER.replace("claude-sonnet-4-6", "house-blend")),
    0.35,
  );
  await text(await post(`${url}/messages`));

  expect((await post(`${url}/messages`)).statusCode).toBe(402);
  const { costUsd, estimateUsd } = await meter.close();
  expect([costUsd, estimateUsd > 0.35]).toEqual([undefined, true]);
});

test("what it cannot read is passed on, and counted if it was a model's answer", async () => {
  const odd = [
    [{}, '{ not json "usage'],
    [{ "content-encoding": "gzip" }, "not gzip"],
    [{ "content-encoding": "new" }, ANSWER],
  ];
  const { url, meter } = await behindMeter((reply, n) =>
    reply.writeHead(200, odd[n - 1]?.[0]).end(odd[n - 1]?.[1] ?? "{}"),
  );
  for (const [, body] of odd) expect(await text(await post(`${url}/messages`))).toBe(body);
  await text(await post(`${url}/messages/count_tokens`));

  expect(await meter.close()).toEqual({ metered: true, uncounted: 3 });
});

test("a provider that is down is a 502", async () => {
  const { url, provider } = await behindMeter(() => undefined);
  provider.close();
  const reply = await post(`${url}/messages`);
  expect([reply.statusCode, await text(reply)]).toEqual([502, expect.stringContaining("ECONNREFUSED")]);
});

test("a head that Node would not write is passed on all the same", async () => {
  const head = "HTTP/1.1 200 O\x01K\r\nTrailer: X\r\nContent-Length: 2\r\n\r\n";
  const { url } = await behindMeter((reply) => reply.socket.end(`${head}ok`));
  expect(await text(await post(`${url}/messages`))).toBe("ok");
});

async function aProxy(variable: string, spell: (url: string) => string, { answers = true } = {}) {
  const [proxy, tunnels] = [await aProvider(() => undefined), []];
  onTestFinished(() => (proxy.close(), void vi.unstubAllEnvs()));
  proxy.server.on("connect", ({ url }, client) => {
    tunnels.push(url);
    client.on("error", () => undefined);
    if (!answers) return;
    const far = connect(Number(url.split(":")[1]), "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
    client.pipe(far).pipe(client);
  });
  for (const name of ["no_proxy", "NO_PROXY", "http_proxy", "HTTP_PROXY"]) vi.stubEnv(name, "");
  vi.stubEnv(variable, spell(proxy.url));
  return tunnels;
}

test.each([
  ["http_proxy", (url) => url, 1],
  ["HTTP_PROXY", (url) => new URL(url).host, 1],
  ["ALL_PROXY", (url) => url, 0],
])("it goes through the user's own proxy where the agent would, with %s", async (variable, spell, count) => {
  const tunnels = await aProxy(variable, spell);
  const { url } = await behindMeter((reply) => reply.end(ANSWER));

  expect(await text(await post(`${url}/messages`))).toBe(ANSWER);
  expect(tunnels).toHaveLength(count);
});

test("it closes although the proxy never answers", async () => {
  const tunnels = await aProxy("http_proxy", (url) => url, { answers: false });
  const { url, meter } = await behindMeter((reply) => reply.end(ANSWER));
  const asked = post(`${url}/messages`).catch(() => undefined);
  await vi.waitUntil(() => tunnels.length, { timeout: 60_000 });

  expect(await meter.close()).toMatchObject({ costUsd: 0 });
  await asked;
});
