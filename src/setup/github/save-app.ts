import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { SavedApp } from "../next-steps.ts";
import { shellQuote } from "../shell.ts";

/** What GitHub gives for a manifest's code. It shows the key only this once. */
interface NewApp {
  id: number;
  client_id: string;
  html_url: string;
  pem: string;
  webhook_secret: string | null;
}

/** Made before the App is, so that a folder that cannot be written loses no key. */
export const prepareKeyFolder = (folder: string) => mkdir(folder, { recursive: true, mode: 0o700 });

export async function saveApp(app: NewApp, folder: string, api: URL): Promise<SavedApp> {
  const stem = join(folder, `${api.hostname}-app-${Number(app.id)}`);
  const [keyFile, envFile] = [`${stem}.pem`, `${stem}.env`];
  const variables = {
    APP_ID: String(app.id),
    PRIVATE_KEY_PATH: keyFile,
    ...(app.webhook_secret && { WEBHOOK_SECRET: app.webhook_secret }),
    ...(api.pathname.endsWith("/api/v3") && { GHE_HOST: api.host, GHE_PROTOCOL: api.protocol.slice(0, -1) }),
  };
  const lines = Object.entries(variables).map(([name, value]) => `${name}=${shellQuote(value)}\n`);
  await writeFile(keyFile, app.pem, { mode: 0o600 });
  await writeFile(envFile, lines.join(""), { mode: 0o600 });
  return { clientId: app.client_id, page: app.html_url, keyFile, envFile };
}
