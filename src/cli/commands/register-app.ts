import { homedir } from "node:os";
import { join } from "node:path";
import { EVENTS, PERMISSIONS } from "../../../app/manifest.ts";
import type { SavedApp } from "../../setup/next-steps.ts";
import { manifestCode } from "../../setup/github/register-app.ts";
import { prepareKeyFolder, saveApp } from "../../setup/github/save-app.ts";
import type { Repository } from "../checkout.ts";
import { apiUrl, clientFor, optionalGitHub, webUrl } from "../github.ts";

/** GitHub's limit on an App's name. */
const MAX_NAME = 34;

/** Registers a private App for the repository's owner. Without a `webhook`, it only lends the control job its token. */
export async function registerApp({ owner, repo }: Repository, webhook: string | undefined): Promise<SavedApp> {
  const api = apiUrl();
  const web = webUrl(api);
  const folder = join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "ralph");
  await prepareKeyFolder(folder);
  const github = (await optionalGitHub()) ?? (await clientFor(api));
  const { type } = (await github.rest.users.getByUsername({ username: owner })).data;

  const code = await manifestCode({
    form: `${web}${type === "Organization" ? `/organizations/${owner}` : ""}/settings/apps/new`,
    manifest: {
      name: `Ralph for ${owner}`.slice(0, MAX_NAME),
      url: `${web}/${owner}/${repo}`,
      public: false,
      default_permissions: PERMISSIONS,
      ...(webhook && { hook_attributes: { url: webhook }, default_events: EVENTS }),
    },
    listening: (url) => console.log(`\nTo register the App, open this in a browser on this machine:\n  ${url}`),
  });
  // The code is the only credential that this call takes.
  const { data } = await (await clientFor(api)).rest.apps.createFromManifest({ code });
  const app = await saveApp(data, folder, new URL(api));
  console.log(`Registered. Its key is in ${app.keyFile}`);
  return app;
}
