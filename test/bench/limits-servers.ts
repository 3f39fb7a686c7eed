// The limits that stand between Ralph and a server, on loopback. The servers' own time is counted too.
import { Octokit } from "@octokit/rest";
import { generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { buffer } from "node:stream/consumers";
import { Registry } from "prom-client";
import { ZipFile } from "yazl";
import { readConfig } from "../../app/config.ts";
import { createProbot } from "../../app/probot.ts";
import { listen } from "../../app/server.ts";
import { readArtifact } from "../../src/github/actions/artifact.ts";
import { connect } from "../../src/github/http/connection.ts";
import { RESULT_ARTIFACT, RESULT_FILE } from "../../src/core/formats/result.ts";
import { saveAttachments } from "../../src/worker/attachments.ts";
import { inFolder } from "./limits-readers.ts";

const HOST = "127.0.0.1";

export function zipOf(bytes: number) {
  const zip = new ZipFile();
  zip.addBuffer(Buffer.alloc(bytes, " "), RESULT_FILE);
  zip.end();
  return buffer(zip.outputStream);
}

/** Readers whose input a GitHub serves, or that are sent to the App. */
export async function startServers() {
  let reply;
  const github = createServer(({ url }, response) => {
    const body = reply(new URL(url, `http://${HOST}`));
    const raw = Buffer.isBuffer(body);
    response.writeHead(200, { "content-type": raw ? "application/zip" : "application/json" });
    response.end(raw ? body : JSON.stringify(body));
  });
  await once(github.listen(0, HOST), "listening");
  const address = `${HOST}:${github.address().port}`;

  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const env = {
    ...{ APP_ID: "1", WEBHOOK_SECRET: "secret", PRIVATE_KEY: privateKey.export({ type: "pkcs8", format: "pem" }) },
    ...{ HOST, PORT: "0", GHE_HOST: address, GHE_PROTOCOL: "http", LOG_LEVEL: "fatal" },
  };
  const config = readConfig(env);
  const app = await listen((await createProbot(config, env)).probot, new Registry(), config);

  function asking(answer, read) {
    reply = answer;
    const repository = connect(new Octokit({ baseUrl: `http://${address}` })).repository("acme/app");
    return read(repository).then(
      (value) => value?.why,
      (error) => error.message,
    );
  }

  return {
    file: (content: Buffer) =>
      asking(
        () => ({ type: "file", size: content.length, encoding: "base64", content: content.toString("base64") }),
        (repository) => repository.read("main", "tasks.md"),
      ),
    listing: (entries: unknown[]) =>
      asking(
        ({ searchParams }) => entries.slice((searchParams.get("page") - 1) * 100, searchParams.get("page") * 100),
        ({ client, rest, at }) => client.list(rest.issues.listComments, { ...at, issue_number: 1 }, (page) => page),
      ),
    artifact: ({ zip, size = zip.length }) =>
      asking(
        ({ pathname }) =>
          pathname.endsWith("/zip") ? zip : { artifacts: [{ id: 1, name: RESULT_ARTIFACT, size_in_bytes: size }] },
        (repository) => readArtifact(repository, 1, "n"),
      ),
    attachments({ count, content }) {
      reply = () => content;
      const server = `http://${address}`;
      const addresses = Array.from({ length: count }, (_, at) => `${server}/user-attachments/files/${at}/a.log`);
      return inFolder({}, (dir) => saveAttachments(dir, addresses, { server, api: server }));
    },
    webhook: ({ body, chunked }) =>
      new Promise((resolve) => {
        const headers = {
          ...{ "content-type": "application/json", "x-github-event": "issues" },
          ...{ "x-github-delivery": "1", "x-hub-signature-256": "sha256=0" },
          ...(chunked ? { "transfer-encoding": "chunked" } : { "content-length": body.length }),
        };
        request({ host: HOST, port: app.address().port, path: "/api/github/webhooks", method: "POST", headers })
          .on("response", (response) => resolve(`status ${response.resume().statusCode}`))
          .on("error", () => resolve("hung up"))
          .end(body);
      }),
    close() {
      for (const server of [github, app]) server.close().closeAllConnections();
    },
  };
}
