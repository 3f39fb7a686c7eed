import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { HOUR } from "../../core/time.ts";
import { html } from "../../report/html.ts";

export interface Registration {
  /** GitHub's page that takes a manifest. */
  form: string;
  manifest: object;
  /** Called with the address that the user must open. */
  listening(url: string): void;
}

/** Leads a browser through GitHub's manifest flow, and returns the code that GitHub sends back. */
export async function manifestCode(registration: Registration): Promise<string> {
  // It guards both pages, so that no other site or user can plant an App of their own.
  const state = randomBytes(16).toString("hex");
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const manifest = JSON.stringify({ ...registration.manifest, redirect_url: `${origin}/registered` });
  const form = html`<form method="post" action="${registration.form}?state=${state}">
    <p>GitHub will show the App's name and let you change it.</p>
    <input type="hidden" name="manifest" value="${manifest}" /><button>Register the App on GitHub</button>
  </form>`;

  try {
    return await new Promise<string>((resolve, reject) => {
      setTimeout(reject, HOUR, new Error("No App was registered within an hour. Run the command again.")).unref();
      server.on("request", ({ url = "" }, response) => {
        const query = new URLSearchParams(url.split("?")[1]);
        if (query.get("state") !== state)
          return void response.writeHead(404).end("Open the address that Ralph printed.");
        const code = query.get("code");
        const body = code ? html`<p>GitHub has registered the App. Go back to the terminal.</p>` : form;
        response.writeHead(200, { "content-type": "text/html; charset=utf-8", "cache-control": "no-store" });
        const page = html`<!doctype html><title>Ralph</title>
          <body style="font: 1.1rem system-ui; margin: 4rem">
            ${body}
          </body>`;
        response.end(page.text, () => code && resolve(code));
      });
      registration.listening(`${origin}/?state=${state}`);
    });
  } finally {
    server.close().closeAllConnections();
  }
}
