import { createSign } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Command } from "commander";
import { EVENTS, PERMISSIONS } from "../../../app/manifest.ts";
import { plural } from "../../core/messages/format.ts";
import { sanitizeLog } from "../../core/text/sanitize.ts";
import { note, type Finding } from "../../setup/doctor/finding.ts";
import type { Credentials } from "../../setup/doctor/permissions.ts";
import { originOf, parseRepository, repositoryRoot, type Repository } from "../checkout.ts";
import { apiUrl, clientFor, optionalGitHub } from "../github.ts";
import { printJson } from "../print.ts";

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .description("check the settings, the workflows, CI, secrets and permissions")
    .option("--repo <owner/name>", "the repository on GitHub (default: origin)", parseRepository)
    .option("--strict", "exit with 1 on warnings too")
    .option("--json", "print the findings as JSON")
    .action(async (options: { repo?: Repository; strict?: boolean; json?: boolean }) => {
      const findings = await findingsFor(await repositoryRoot(), options.repo);
      const ok = !findings.some(({ level }) => level === "error" || (options.strict && level === "warning"));
      if (options.json) printJson({ ok, findings });
      else console.log(sanitizeLog([...findings.map(paragraph), summary(findings)].join("\n\n")));
      if (!ok) process.exitCode = 1;
    });
}

async function findingsFor(dir: string, named: Repository | undefined): Promise<Finding[]> {
  const { diagnose } = await import("../../setup/doctor/diagnose.ts");
  const at = named ?? (await originOf(dir, apiUrl()));
  const github = at && (await optionalGitHub());
  if (github) return diagnose(dir, { remote: { github, at }, credentials: await credentials() });
  const fix = at
    ? "Set GITHUB_TOKEN, or run `gh auth login`."
    : "Give --repo OWNER/NAME, and for Enterprise Server set GITHUB_API_URL.";
  return [
    ...(await diagnose(dir)),
    note("offline", "Only local files were checked: not secrets, permissions or branch rules.", fix),
  ];
}

async function credentials(): Promise<Credentials> {
  const { APP_ID, PRIVATE_KEY, PRIVATE_KEY_PATH, RALPH_TOKEN } = process.env;
  const key = APP_ID && (PRIVATE_KEY || (PRIVATE_KEY_PATH && readFileSync(PRIVATE_KEY_PATH, "utf8")));
  return {
    app: key ? await clientFor(apiUrl(), appToken(APP_ID, key)) : undefined,
    token: RALPH_TOKEN ? await clientFor(apiUrl(), RALPH_TOKEN) : undefined,
    needs: { permissions: PERMISSIONS, events: EVENTS },
  };
}

/** The JSON Web Token with which an App speaks as itself. As in Probot, the key may be in base64, or on one line. */
function appToken(id: string, key: string): string {
  const pem = key.includes("-----") ? key.replaceAll("\\n", "\n") : Buffer.from(key, "base64").toString();
  const now = Math.floor(Date.now() / 1000);
  const parts = [
    { alg: "RS256", typ: "JWT" },
    { iat: now - 60, exp: now + 300, iss: Number(id) || id },
  ];
  const claim = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  try {
    return `${claim}.${createSign("RSA-SHA256").update(claim).sign(pem, "base64url")}`;
  } catch (cause) {
    throw new Error("The App's private key cannot be read. Give PRIVATE_KEY_PATH the .pem file from GitHub.", {
      cause,
    });
  }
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
