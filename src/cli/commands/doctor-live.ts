import manifest from "../../../package.json" with { type: "json" };
import { plural } from "../../core/messages/format.ts";
import { sanitizeLog } from "../../core/text/sanitize.ts";
import { connect } from "../../github/http/connection.ts";
import type { Line } from "../../setup/doctor/live/line.ts";
import { tryLive } from "../../setup/doctor/live/live.ts";
import type { LiveOptions } from "../../setup/doctor/live/scratch.ts";
import type { Credentials } from "../../setup/doctor/permissions.ts";
import type { Repository } from "../checkout.ts";
import { apiUrl, clientFor, connectGitHub } from "../github.ts";
import { interruption } from "../local/interruption.ts";
import { isTerminal, painter } from "../local/style.ts";
import { printJson } from "../print.ts";
import { TERMINAL_PROMPTS } from "../prompts.ts";

const INTERRUPTED = 130;
const OUTPUT_LINES = 12;
const TINTS = { ok: "green", warning: "yellow", error: "red", skipped: "dim" } as const;

export interface LiveFlags {
  yes?: boolean;
  timeout?: number;
  strict?: boolean;
  json?: boolean;
}

/** `ralph doctor --live`. */
export async function liveDoctor(at: Repository, credentials: Credentials, flags: LiveFlags): Promise<void> {
  const github = await connectGitHub();
  const repo = (await github.rest.repos.get({ ...at })).data.full_name;
  if (!flags.yes && !(await agrees(repo))) throw new Error("Nothing was tried.");

  const lines: Line[] = [];
  // A passing note, which the next line replaces.
  const note = (text: string) => isTerminal(process.stderr) && process.stderr.write(`\r\x1b[K${text}`);
  const options: LiveOptions = {
    ...{ repo, user: connect(github), ...(await ralphsConnection(at, credentials)) },
    ...{ timeoutMs: flags.timeout, signal: interruption(() => undefined) },
    onWait: (what) => note(`Waiting for ${what}…`),
  };
  await tryLive(options, (line) => {
    note("");
    lines.push(line);
    if (!flags.json) console.log(textOf(line));
  });

  const interrupted = options.signal.aborted;
  const count = (level: Line["level"]) => lines.filter((line) => line.level === level).length;
  const ok = !interrupted && count("error") === 0 && !(flags.strict && count("warning") > 0);
  const problems = (["error", "warning"] as const).flatMap((level) =>
    count(level) ? plural(count(level), level) : [],
  );
  if (flags.json) printJson({ ok, interrupted, version: manifest.version, api: apiUrl(), repo, findings: lines });
  else console.log(`\n${interrupted ? "Interrupted" : problems.join(" and ") || "No problems found"}.`);
  if (!ok) process.exitCode = interrupted ? INTERRUPTED : 1;
}

async function agrees(repo: string): Promise<boolean> {
  const plan =
    `This makes a scratch branch and a draft pull request in ${repo}, and runs the worker and your CI once. ` +
    "That takes Actions minutes, but no agent and no model. Then it closes the pull request and removes the rest.";
  if (!process.stdin.isTTY) throw new Error(`${plan} There is no terminal to ask in: give --yes to go on.`);
  console.error(plan);
  return TERMINAL_PROMPTS.confirm("Go on?", false);
}

/** With the credential that the controller would choose, where the user has it at hand. */
async function ralphsConnection(at: Repository, { app, token }: Credentials) {
  if (app) {
    const installation = await app.rest.apps.getRepoInstallation({ ...at }).catch((cause: unknown) => {
      throw new Error(`The App cannot sign in to ${at.owner}/${at.repo}. \`ralph doctor\` says why.`, { cause });
    });
    const { data } = await app.rest.apps.createInstallationAccessToken({ installation_id: installation.data.id });
    return { ralph: connect(await clientFor(apiUrl(), data.token)), tokenName: "App" } as const;
  }
  const own = await connectGitHub();
  // The control job reads checks with its own token, as the user's does here.
  if (token) return { ralph: connect(token, { checks: own }), tokenName: "RALPH_TOKEN" } as const;
  return { ralph: connect(own), tokenName: "GITHUB_TOKEN" } as const;
}

function textOf({ level, check, text, fix, output }: Line): string {
  const sentences = sanitizeLog(`${text}${fix ? ` Fix: ${fix}` : ""}`).replace(/\s+/g, " ");
  const printed = output ? sanitizeLog(output).trim().split("\n").slice(-OUTPUT_LINES) : [];
  const head = `${painter(process.stdout)(TINTS[level], level.padEnd(9))}${check.padEnd(18)}${sentences}`;
  return [head, ...printed.map((line) => `${" ".repeat(9)}| ${line}`)].join("\n");
}
