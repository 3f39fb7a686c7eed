// How fast the App dismisses a signed webhook that concerns no task, beside a Probot that does nothing with it.
import { spawn } from "node:child_process";
import { createHmac, randomUUID } from "node:crypto";
import { Agent, request } from "node:http";
import { join } from "node:path";
import { listen } from "../sandbox/http/listen.ts";
import { startSandbox } from "../sandbox/sandbox.ts";
import { aRepositoryWithRalph } from "../sandbox/world.ts";

const [ROUNDS, WEBHOOKS, CONNECTIONS] = [7, 1500, 8];

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function rateOf(port: number, body: string, secret: string) {
  const agent = new Agent({ keepAlive: true });
  const signature = `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`;
  const send = () =>
    new Promise((resolve, reject) => {
      const headers = {
        ...{ "content-type": "application/json", "x-github-event": "issue_comment" },
        ...{ "x-github-delivery": randomUUID(), "x-hub-signature-256": signature },
      };
      request({ host: "127.0.0.1", port, path: "/api/github/webhooks", method: "POST", headers, agent }, (reply) =>
        reply.statusCode === 200
          ? reply.resume().on("end", resolve)
          : reject(new Error(`Answered ${reply.statusCode}`)),
      )
        .on("error", reject)
        .end(body);
    });
  let left = WEBHOOKS;
  const began = performance.now();
  await Promise.all(
    Array.from({ length: CONNECTIONS }, async () => {
      while (left-- > 0) await send();
    }),
  );
  agent.destroy();
  return WEBHOOKS / ((performance.now() - began) / 1000);
}

export default async () => {
  const sandbox = await startSandbox({ validate: false });
  const { port, close } = await listen();
  await close();
  const env = { ...sandbox.appEnv, HOST: "127.0.0.1", PORT: String(port), LOG_LEVEL: "error" };
  const bare = spawn(process.execPath, [join(import.meta.dirname, "bare-probot.js")], {
    env,
    cwd: sandbox.hub.dir,
    stdio: "inherit",
  });
  try {
    const world = aRepositoryWithRalph(sandbox);
    await world.reader.comments(await world.reader.opensIssue("A question"), "Any news?");
    const { event } = await world.until(() => world.deliveries().find(({ event }) => event.name === "issue_comment"));
    await world.until(() => fetch(`http://127.0.0.1:${port}/ping`).catch(() => undefined));

    const callsBefore = sandbox.requests.length;
    const rate = (at: number) => rateOf(at, JSON.stringify(event.payload), sandbox.appEnv.WEBHOOK_SECRET);
    const rounds = [];
    while (rounds.length < ROUNDS) rounds.push([await rate(sandbox.controller.replicas[0].port), await rate(port)]);
    const calls = sandbox.requests.length - callsBefore;
    const ratio = median(rounds.map(([ralph, probot]) => ralph / probot));
    const [ralph, probot] = [0, 1].map((side) => Math.round(median(rounds.map((round) => round[side]))));
    return [
      {
        figure: "unrelated webhooks",
        ...{ value: `${ralph} a second, with ${calls} API calls`, baseline: `${probot} a second for bare Probot` },
        ...{ ratio: ratio.toFixed(2), target: "no API call, and at least 0.80", met: calls === 0 && ratio >= 0.8 },
      },
    ];
  } finally {
    bare.kill();
    await sandbox.close();
  }
};
