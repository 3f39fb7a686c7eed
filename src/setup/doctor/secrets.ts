import { AGENTS } from "../../core/agents/clis/index.ts";
import { cloudOf } from "../../core/agents/clouds.ts";
import { secretsIn } from "../../core/ci-workflows/expressions.ts";
import { oneOf } from "../../core/settings/spelling.ts";
import { agentKeysOf } from "../agent-keys.ts";
import { CLOUD_NAMES, variablesIn } from "../workflows/cloud.ts";
import { ralphStep, workerEnv } from "../workflows/read.ts";
import { ignoreHidden, type Remote } from "../github/remote.ts";
import { error, note, warning, type Findings, type Checkout } from "./finding.ts";

/** Only names: GitHub never shows a secret's value. */
export interface SecretNames {
  secrets: Set<string>;
  variables: Set<string>;
}

/** The repository's own, and those that its organisation shares with it. Undefined when the token may not list them. */
export async function readSecretNames({ github, at }: Remote): Promise<SecretNames | undefined> {
  const list = (kind: string) =>
    github.paginate<{ name: string }>(`GET /repos/{owner}/{repo}/actions/${kind}`, { ...at, per_page: 30 });
  // A repository that belongs to a person answers 422 for an organisation's.
  const shared = (kind: string) => list(`organization-${kind}`).catch(() => []);
  const [secrets, variables] = await Promise.all(
    ["secrets", "variables"].map(async (kind) => {
      const own = await list(kind).catch(ignoreHidden);
      return own && new Set([...own, ...(await shared(kind))].map(({ name }) => name.toUpperCase()));
    }),
  );
  return secrets && variables && { secrets, variables };
}

/** Which credential the control job writes with. */
export function writerOf(
  { control }: Pick<Checkout, "control">,
  names: SecretNames | undefined,
): "app" | "token" | undefined {
  if (!control) return "app";
  if (names?.variables.has("RALPH_CLIENT_ID") && names.secrets.has("RALPH_PRIVATE_KEY")) return "app";
  const named = secretsIn(ralphStep(control, "control")?.step.with.token ?? "");
  return named.some((name) => names?.secrets.has(name)) ? "token" : undefined;
}

export function* checkSecrets(checkout: Checkout, names: SecretNames | undefined): Findings {
  if (!names) {
    const text = "This token may not list the repository's secrets, so they were not checked.";
    return yield note("secrets-unseen", text, "Run it again as an admin.");
  }
  yield* checkAgentKeys(checkout, names);
  yield* checkCloud(checkout, names);
  if (!checkout.control) return;
  const writer = writerOf(checkout, names);
  const halves = [names.variables.has("RALPH_CLIENT_ID"), names.secrets.has("RALPH_PRIVATE_KEY")];
  if (writer !== "app" && (halves.includes(true) || names.secrets.has("RALPH_CLIENT_ID"))) {
    const fix = halves[0]
      ? "Run `gh secret set RALPH_PRIVATE_KEY`."
      : "Run `gh variable set RALPH_CLIENT_ID`: it is a variable, not a secret.";
    const text = "The App needs the variable RALPH_CLIENT_ID and the secret RALPH_PRIVATE_KEY.";
    yield (writer ? warning : error)("app-incomplete", text, fix);
  } else if (!writer) {
    const text = "The control job has no credential to write with.";
    yield error("writer-missing", text, "Run `ralph setup --register-app`, or `gh secret set RALPH_TOKEN`.");
  }
}

/** Whether one of the worker's variables has a value. */
export function isSet(name: string, env: Record<string, string>, { secrets }: SecretNames): boolean {
  const sources = secretsIn(env[name] ?? "");
  return sources.length > 0 ? sources.some((source) => secrets.has(source)) : Boolean(env[name]);
}

function* checkAgentKeys({ worker, settings }: Checkout, names: SecretNames): Findings {
  const env = workerEnv(worker);
  const hasValue = (name: string) => isSet(name, env, names);
  for (const { agent, keys, subscriptions } of agentKeysOf(settings, env)) {
    const wanted = keys.flatMap((key) => secretsIn(env[key] ?? ""));
    const set = keys.filter(hasValue);
    const account = (key: string) => `${key} (${subscriptions.includes(key) ? "a subscription" : "billed by use"})`;
    if (set.length > 1) {
      const text = `${agent} has ${set.map(account).join(" and ")}, and chooses between them itself.`;
      yield warning("payer-unclear", text, "Keep only the one that should pay.");
    } else if (set[0]) {
      yield note("payer", `${account(set[0])} pays for ${agent}.`);
    } else if (wanted[0]) {
      const level = settings.env.some(hasValue) ? warning : error;
      const text = `The repository has no secret ${oneOf(wanted)}, so ${agent} cannot sign in.`;
      yield level("key-missing", text, `Run \`gh secret set ${wanted[0]}\`.`);
    }
  }
  for (const name of settings.env.filter((name) => name in env && !hasValue(name))) {
    const text = `\`env\` names ${name}, which is empty in the worker.`;
    yield warning("variable-missing", text, `Run \`gh secret set ${name}\`.`);
  }
}

function* checkCloud({ worker }: Checkout, { variables }: SecretNames): Findings {
  const env = workerEnv(worker);
  const steps = ralphStep(worker, "work")?.job.steps ?? [];
  const signIn = steps.find(({ id }) => CLOUD_NAMES.some((name) => name === id));
  for (const [agent, known] of Object.entries(AGENTS)) {
    const cloud = cloudOf(known, env);
    if (cloud) yield note("payer", `${cloud.title} pays for ${agent}, which is not metered.`);
  }
  for (const name of signIn ? variablesIn([signIn.with, env]).filter((one) => !variables.has(one)) : []) {
    const text = `The repository has no variable ${name}, so the worker cannot use its cloud.`;
    yield error("cloud-variable", text, `Run \`gh variable set ${name}\`.`);
  }
}
