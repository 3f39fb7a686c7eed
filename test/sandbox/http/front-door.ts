import type { IncomingMessage, ServerResponse } from "node:http";
import * as z from "zod";
import type { Hub } from "../state/hub.ts";
import type { Api } from "./api.ts";
import { ATTACHMENT_PATH, attach, serveAttachment } from "./attachments.ts";
import type { Faults } from "./faults.ts";
import { GIT_PATH, serveGit } from "./git-transport.ts";
import { readBody } from "./listen.ts";

interface Parts {
  hub: Hub;
  api: Api;
  faults: Faults;
  /** Hears of the sandbox's own bugs. */
  onError: (error: Error) => void;
}

const json = (response: ServerResponse, status: number, body: unknown) =>
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));

async function setFaults(faults: Faults, request: IncomingMessage, response: ServerResponse) {
  const text = (await readBody(request)).toString();
  try {
    return json(response, 200, faults.set(JSON.parse(text || "{}")));
  } catch (error) {
    return json(response, 400, {
      message: error instanceof z.ZodError ? z.prettifyError(error) : "The body must be JSON.",
    });
  }
}

async function upload(hub: Hub, request: IncomingMessage, response: ServerResponse, { searchParams }: URL) {
  const [repo, name] = [hub.repos.get(searchParams.get("repo")?.toLowerCase()), searchParams.get("name")];
  const content = await readBody(request);
  return repo && name
    ? json(response, 201, { url: attach(repo, name, content) })
    : json(response, 400, { message: "Name the repository and the file, as in ?repo=acme/widget&name=shot.png." });
}

/** Sends each request to the sandbox's own controls, to attachments, to git, or to the API. */
export const frontDoor =
  ({ hub, api, faults, onError }: Parts) =>
  async (request: IncomingMessage, response: ServerResponse) => {
    try {
      const url = new URL(hub.origin + request.url);
      const line = `${request.method} ${url.pathname}`;
      if (line === "GET /_sandbox/requests")
        return json(
          response,
          200,
          api.calls.filter((call) => call.status > 0),
        );
      if (line === "POST /_sandbox/faults") return await setFaults(faults, request, response);
      if (line === "POST /_sandbox/attachments") return await upload(hub, request, response, url);
      if (ATTACHMENT_PATH.test(url.pathname)) return serveAttachment(hub, response, url);
      if (GIT_PATH.test(url.pathname)) return await serveGit(hub, request, response, url);
      const { status, headers, body } = await api.answer(request, url);
      return response.writeHead(status, headers).end(body);
    } catch (error) {
      // A caller that was killed in mid-request is nobody's bug.
      if (request.complete) onError(error);
      return response.headersSent
        ? response.destroy()
        : json(response, 500, { message: `The sandbox failed: ${error.message}` });
    }
  };
