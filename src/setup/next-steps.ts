import { CLOUDS } from "../core/agents/clouds.ts";
import { secretsIn } from "../core/ci-workflows/expressions.ts";
import { agentKeysOf } from "./agent-keys.ts";
import { isSet, type SecretNames, writerOf } from "./doctor/secrets.ts";
import type { SetupResult } from "./set-up.ts";
import { shellQuote } from "./shell.ts";
import { variablesFor } from "./workflows/cloud.ts";
import { ACTION_FOLDER, CONTROL_FILE, TIMER_FILE, WORKER_FILE } from "./workflows/common.ts";

const ADD_CI =
  "Add a workflow that tests pull requests, unless another service does: Ralph calls nothing done without a passing check.";

/** An App that was just registered, and where its credentials were saved. */
export interface SavedApp {
  clientId: string;
  page: string;
  keyFile: string;
  envFile: string;
}

interface Progress {
  labelled: boolean;
  app?: SavedApp;
  /** Those of setup's files that the default branch has, just as they are here. */
  pushed?: string[];
  /** Undefined when they cannot be listed. */
  names?: SecretNames;
}

/** What only the user can do, and has not done yet. Each step is a sentence, then its commands. */
export function nextSteps(result: SetupResult, { labelled, app, pushed = [], names }: Progress): string[][] {
  const { mode, settings, project, cloud, workerEnv } = result;
  const steps: string[][] = [];
  const add = (sentence: string, ...commands: string[]) => steps.push([sentence, ...commands]);
  const setSecret = (name?: string) => `gh secret set ${name}`;
  // A step that cannot be checked is listed until the file that calls for it is pushed.
  const isNew = (file: string) => result.files.some(({ name }) => name === file) && !pushed.includes(file);
  const lacks = (key: string) => (names ? !isSet(key, workerEnv, names) : isNew(WORKER_FILE));
  for (const { agent, keys, subscriptions } of agentKeysOf(settings, workerEnv).filter(({ keys }) =>
    keys.every(lacks),
  )) {
    const other = subscriptions.find((name) => name !== keys[0]);
    add(`Give ${agent} its key${other ? ` (for a subscription, ${other} instead)` : ""}:`, setSecret(keys[0]));
  }
  const variables = (cloud ? variablesFor(cloud, workerEnv) : [])
    .filter((name) => (names ? !names.variables.has(name) : isNew(WORKER_FILE)))
    .map((name) => `gh variable set ${name}`);
  if (cloud && variables.length > 0)
    add(`Make a role in ${CLOUDS[cloud].title} that trusts this workflow through OIDC, and name it:`, ...variables);
  const secrets = settings.env.filter((name) => secretsIn(workerEnv[name] ?? "").length > 0 && lacks(name));
  if (secrets.length > 0) add("Set the variables that `env` names:", ...secrets.map(setSecret));
  if (mode === "app") {
    if (app || isNew(WORKER_FILE) || result.hasUnusedControlWorkflow) steps.push(hostingStep(app));
  } else if (app || (names ? !writerOf(result, names) : isNew(WORKER_FILE))) steps.push(credentialStep(app));
  if (result.hasUnusedControlWorkflow)
    add(
      "Remove the control workflow, since the App takes its place:",
      `git rm --ignore-unmatch ${CONTROL_FILE} ${TIMER_FILE}`,
    );
  const isFirst = pushed.length === 0;
  if (isFirst && isNew(`${ACTION_FOLDER}/`))
    add(`If Prettier or a like tool checks every file, make it skip ${ACTION_FOLDER}, which is generated.`);
  if (isFirst && project.ciWorkflows.length === 0) add(ADD_CI);
  if (result.hasUnusedControlWorkflow || result.files.some(({ name }) => isNew(name))) {
    const push = `git add .github && git commit -m "${isFirst ? "Add" : "Update"} Ralph" && git push`;
    add("Put the files on the default branch, then check them:", push, "ralph doctor", "ralph doctor --live");
  }
  if (isFirst && labelled) add("Label an issue `ralph`.");
  else if (isFirst) add("Create the label `ralph`, and put it on an issue:", "gh label create ralph");
  return steps;
}

function credentialStep(app?: SavedApp): string[] {
  if (app) {
    return [
      `Install the App on this repository at ${app.page}/installations/new, and give Actions its credentials:`,
      `gh variable set RALPH_CLIENT_ID --body ${app.clientId}`,
      `gh secret set RALPH_PRIVATE_KEY < ${shellQuote(app.keyFile)}`,
    ];
  }
  return [
    "Let Ralph write, with an App of your own or with a fine-grained token (write on Actions, Contents, Issues and Pull requests). One of:",
    "ralph setup --register-app",
    "gh secret set RALPH_TOKEN",
  ];
}

function hostingStep(app?: SavedApp): string[] {
  if (!app)
    return [
      "Register the App, unless you host one already, and install it on this repository:",
      "ralph setup --mode app --register-app --webhook-url https://YOUR-HOST/api/github/webhooks",
    ];
  return [
    `Install the App on this repository at ${app.page}/installations/new, and start it where the webhooks arrive:`,
    `set -a && . ${shellQuote(app.envFile)} && ralph serve`,
  ];
}
