// The meter beside a direct connection to the same provider on loopback.
import { once } from "node:events";
import { Readable } from "node:stream";
import { aMeter, ANSWER, aProvider, post } from "../worker/meter/provider.ts";

const ROUNDS = 500;
const MB = 2 ** 20;
const EVENTS = Buffer.from(
  `data: {"type": "content_block_delta", "delta": {"text": "${"word ".repeat(40)}"}}\n\n`.repeat(250),
);

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function firstByte(url: string) {
  const start = performance.now();
  const reply = await post(`${url}/messages`);
  await once(reply, "data");
  const took = performance.now() - start;
  if (!reply.readableEnded) await once(reply, "end");
  return took;
}

async function delay() {
  const provider = await aProvider((reply) => reply.end(ANSWER));
  const { meter, url } = await aMeter(provider.url);
  const [ours, direct] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    ours.push(await firstByte(url));
    direct.push(await firstByte(provider.url));
  }
  await meter.close();
  provider.close();
  return {
    figure: `time to the first byte (median of ${ROUNDS})`,
    value: `${median(ours).toFixed(2)} ms`,
    baseline: `${median(direct).toFixed(2)} ms directly`,
    ratio: (median(ours) / median(direct)).toFixed(1),
    target: "at most 5 ms more",
    met: median(ours) - median(direct) <= 5,
  };
}

async function memory() {
  function* stream() {
    for (let sent = 0; sent < 1024 * MB; sent += EVENTS.length) yield EVENTS;
    yield `data: ${ANSWER}\n\n`;
  }
  const provider = await aProvider((reply) =>
    Readable.from(stream()).pipe(reply.writeHead(200, { "content-type": "text/event-stream" })),
  );
  const { meter, url } = await aMeter(provider.url);
  const peakOf = async (base: string) => {
    let [chunks, peak] = [0, 0];
    const reply = await post(`${base}/messages`);
    await once(
      reply.on("data", () => chunks++ % 100 || (peak = Math.max(peak, process.memoryUsage.rss() / MB))),
      "end",
    );
    return peak;
  };
  const [direct, ours] = [await peakOf(provider.url), await peakOf(url)];
  const { costUsd } = await meter.close();
  provider.close();
  return {
    figure: "peak memory of the provider, the client and the meter, over a stream of 1 GB",
    value: `${ours.toFixed(0)} MB`,
    baseline: `${direct.toFixed(0)} MB without the meter`,
    ratio: (ours / direct).toFixed(2),
    target: "at most 1.5 times, with the usage at its end read",
    met: ours <= 1.5 * direct && costUsd > 0,
  };
}

export default async () => [await delay(), await memory()];
