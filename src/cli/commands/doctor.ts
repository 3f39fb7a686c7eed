import { InvalidArgumentError, type Command } from "commander";
import githubAppJwt from "universal-github-app-jwt";
import { EVENTS, PERMISSIONS } from "../../../app/manifest.ts";
import { readPrivateKey } from "../../../app/private-key.ts";
import { plural } from "../../core/messages/format.ts";
import { sanitizeLog } from "../../core/text/sanitize.ts";
import { MINUTE, parseDuration, SECOND } from "../../core/time.ts";
import { note, type Finding } from "../../setup/doctor/finding.ts";
import type { Credentials } from "../../setup/doctor/permissions.ts";
import { originOf, parseRepository, repositoryRoot, type Repository } from "../checkout.ts";
import { apiUrl, clientFor, GIVE_REPOSITORY, GIVE_TOKEN, optionalGitHub } from "../github.ts";
import { printJson } from "../print.ts";
import type { LiveFlags } from "./doctor-live.ts";

/** An App's token lasts an hour. */
function parseTimeout(text: string): number {
  const ms = parseDuration(text);
  if (!(ms >= SECOND && ms <= 50 * MINUTE)) throw new InvalidArgumentError("Give a duration from 1s to 50m.");
  return ms;
}

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .description("check the settings, the workflows, CI, secrets and permissions")
    .option("--repo <owner/name>", "the repository on GitHub (default: origin)", parseRepository)
    .option("--live", "try what Ralph assumes on GitHub itself, on a scratch branch and with no model")
    .option("-y, --yes", "with --live: do not ask first")
    .option("--timeout <duration>", "with --live: the limit of each wait, such as 90s or 45m", parseTimeout)
    .option("--strict", "exit with 1 on warnings too")
    .option("--json", "print the findings as JSON")
    .action(async (options: LiveFlags & { repo?: Repository; live?: boolean }) => {
      if (options.live) return live(options);
      const findings = await findingsFor(await repositoryRoot(), options.repo);
      const ok = !findings.some(({ level }) => level === "error" || (options.strict && level === "warning"));
      if (options.json) printJson({ ok, findings });
      else console.log(sanitizeLog([...findings.map(paragraph), summary(findings)].join("\n\n")));
      if (!ok) process.exitCode = 1;
    });
}

async function live(flags: LiveFlags & { repo?: Repository }): Promise<void> {
  const at = flags.repo ?? (await originOf(".", apiUrl()));
  if (!at) throw new Error(`The remote \`origin\` names no repository on GitHub. ${GIVE_REPOSITORY}`);
  await (await import("./doctor-live.ts")).liveDoctor(at, await credentials(), flags);
}

async function findingsFor(dir: string, named: Repository | undefined): Promise<Finding[]> {
  const { diagnose } = await import("../../setup/doctor/diagnose.ts");
  const at = named ?? (await originOf(dir, apiUrl()));
  const github = at && (await optionalGitHub());
  if (github) return diagnose(dir, { remote: { github, at }, credentials: await credentials() });
  const text = "Only local files were checked: not secrets, permissions or branch rules.";
  return [...(await diagnose(dir)), note("offline", text, at ? GIVE_TOKEN : GIVE_REPOSITORY)];
}

async function credentials(): Promise<Credentials> {
  const { APP_ID, PRIVATE_KEY, PRIVATE_KEY_PATH, RALPH_TOKEN } = process.env;
  const hasApp = APP_ID && (PRIVATE_KEY || PRIVATE_KEY_PATH);
  const jwt = hasApp && (await githubAppJwt({ id: Number(APP_ID) || APP_ID, privateKey: readPrivateKey(process.env) }));
  return {
    app: jwt ? await clientFor(apiUrl(), jwt.token) : undefined,
    token: RALPH_TOKEN ? await clientFor(apiUrl(), RALPH_TOKEN) : undefined,
    needs: { permissions: PERMISSIONS, events: EVENTS },
  };
}

const paragraph = ({ level, text, fix }: Finding): string =>
  `${level.padEnd(9)}${text}${fix ? `\n${" ".repeat(9)}Fix: ${fix}` : ""}`;

function summary(findings: Finding[]): string {
  const counts = ["error", "warning"].flatMap((level) => {
    const count = findings.filter((finding) => finding.level === level).length;
    return count > 0 ? plural(count, level) : [];
  });
  return counts.length > 0 ? `${counts.join(" and ")}.` : "No problems found.";
}
