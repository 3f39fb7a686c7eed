import { fileURLToPath } from "node:url";
import { InvalidArgumentError, Option, type Command } from "commander";
import { plural } from "../../core/messages/format.ts";
import { sanitizeLog } from "../../core/text/sanitize.ts";
import { AGENT_CHOICES, runnerLabels, type SetupOptions } from "../../setup/choose.ts";
import { readSecretNames, type SecretNames } from "../../setup/doctor/secrets.ts";
import { MODES, type Hosting } from "../../setup/files/generate.ts";
import { pushedFiles } from "../../setup/files/pushed.ts";
import { createLabels } from "../../setup/github/labels.ts";
import { nextSteps } from "../../setup/next-steps.ts";
import { setUp } from "../../setup/set-up.ts";
import { CLOUD_NAMES } from "../../setup/workflows/cloud.ts";
import { summary } from "../../setup/summary.ts";
import { originOf, parseRepository, repositoryRoot, type Repository } from "../checkout.ts";
import { explain } from "../errors.ts";
import { apiUrl, GIVE_REPOSITORY, GIVE_TOKEN, optionalGitHub } from "../github.ts";
import { NO_PROMPTS, TERMINAL_PROMPTS } from "../prompts.ts";
import { registerApp } from "./register-app.ts";

interface Flags extends Pick<SetupOptions, "mode" | "action" | "runner" | "setup" | "enterprise" | "force"> {
  agent?: string;
  agentCommand?: string;
  gate?: string[];
  ci?: string[];
  repo?: Repository;
  registerApp?: boolean;
  webhookUrl?: string;
  yes?: boolean;
}

const another = (value: string, earlier: string[] = []) => [...earlier, value];
const matching = (pattern: RegExp, form: string) => (text: string) => {
  if (!pattern.test(text)) throw new InvalidArgumentError(`Write it as ${form}.`);
  return text;
};
const parseAction = matching(/^[\w-]+\/[\w./-]+@[\w./-]+$/, "OWNER/REPO@REF");
const parseWebhookUrl = matching(/^https?:\/\/[^\s/]+\S*$/, "https://HOST/api/github/webhooks");

export function addSetupCommand(program: Command): void {
  program
    .command("setup")
    .description("write Ralph's workflows and settings into this repository")
    .addOption(
      new Option("--mode <mode>", "where the controller runs (default: actions, with no server)").choices(MODES),
    )
    .addOption(new Option("--agent <name>", "the coding agent (default: claude)").choices(AGENT_CHOICES))
    .addOption(new Option("--agent-command <command>", "your own agent").conflicts("agent"))
    .addOption(new Option("--cloud <name>", "get the model from your cloud account, through OIDC").choices(CLOUD_NAMES))
    .option("--action <owner/repo@ref>", "use this published Action instead of a copy", parseAction)
    .option("--runner <labels>", "the worker's runner (default: as CI's)", runnerLabels)
    .option("--setup <command>", "the command that installs dependencies")
    .option("--gate <command>", "a check after each iteration; may be repeated", another)
    .option("--ci <workflow>", "the name of a CI workflow to wake on; may be repeated", another)
    .option("--enterprise", "write for GitHub Enterprise Server (default: from GITHUB_API_URL)")
    .option("--repo <owner/name>", "the repository on GitHub (default: origin)", parseRepository)
    .option("--register-app", "register a GitHub App in your browser")
    .option("--webhook-url <url>", "where GitHub reaches `ralph serve`", parseWebhookUrl)
    .option("--force", "upgrade the workflows, keeping your edits, and the Action's copy")
    .option("-y, --yes", "ask nothing, and take every default")
    .action(setup);
}

async function setup(flags: Flags): Promise<void> {
  const dir = await repositoryRoot();
  const at = flags.repo ?? (await originOf(dir, apiUrl()));
  const options: SetupOptions = {
    ...flags,
    agent: flags.agentCommand ? { command: flags.agentCommand } : flags.agent,
    gates: flags.gate?.map((command) => ({ pathPrefix: "", command })),
    ciWorkflows: flags.ci,
    enterprise: flags.enterprise || apiUrl().endsWith("/api/v3") || undefined,
  };
  const asks = !flags.yes && process.stdin.isTTY && process.stdout.isTTY;
  const packageRoot = fileURLToPath(new URL("..", import.meta.url));
  const done = await setUp(
    { dir, packageRoot, findCommit: at && findCommit },
    options,
    asks ? TERMINAL_PROMPTS : NO_PROMPTS,
  );
  const labels = await label(at);
  console.log(sanitizeLog([...summary(done), "", labels.text].join("\n")));

  const app = flags.registerApp ? await register(at, done.mode, flags.webhookUrl) : undefined;
  const pushed = await pushedFiles(
    dir,
    done.files.map(({ name }) => name),
  );
  const names = at && (await secretNames(at));
  const steps = nextSteps(done, { labelled: labels.made, app, pushed, names });
  const lines = steps.flatMap(([sentence, ...commands], index) => [
    `  ${index + 1}. ${sentence}`,
    ...commands.map((command) => `       ${command}`),
  ]);
  const heading =
    steps.length > 0 ? "What is left for you:" : "Setup sees nothing left to do. `ralph doctor` checks more.";
  const unseen = names || pushed.length === 0 ? [] : ["The secrets were not checked, which needs an admin's token."];
  console.log(["", ...unseen, heading, ...lines].join("\n"));
}

/** `label` has already reported a missing token or network. */
const secretNames = (at: Repository): Promise<SecretNames | undefined> =>
  optionalGitHub()
    .then((github) => github && readSecretNames({ github, at }))
    .catch(() => undefined);

/** Without a token or a network, the action stays unpinned, and the summary says so. */
async function findCommit(repository: string, tag: string): Promise<string | undefined> {
  try {
    const github = await optionalGitHub();
    return (await github?.rest.repos.getCommit({ ...parseRepository(repository), ref: `tags/${tag}` }))?.data.sha;
  } catch {
    return undefined;
  }
}

/** The files are written by now, so an error here is reported and setup goes on. */
async function label(at: Repository | undefined): Promise<{ made: boolean; text: string }> {
  const unmade = (why: string) => ({ made: false, text: `No labels were created. ${why}` });
  if (!at) return unmade(GIVE_REPOSITORY);
  try {
    const github = await optionalGitHub();
    if (!github) return unmade(GIVE_TOKEN);
    const count = await createLabels({ github, at });
    return { made: true, text: count > 0 ? `Created ${plural(count, "label")}.` : "The labels exist." };
  } catch (error) {
    return unmade(explain(error));
  }
}

function register(at: Repository | undefined, mode: Hosting, webhook: string | undefined) {
  if (!at) throw new Error("To register the App, name the repository with --repo OWNER/NAME.");
  if (mode === "actions") return registerApp(at, undefined);
  if (!webhook) throw new Error("To register an App that you host, give its address with --webhook-url.");
  const url = new URL(webhook);
  return registerApp(at, url.pathname === "/" ? `${url.origin}/api/github/webhooks` : url.href);
}
