import { parse } from "yaml";
import { actionOf } from "../core/ci-workflows/workflow.ts";
import { groupBy } from "../core/collections.ts";
import { SETTINGS_FILE } from "../core/settings/settings.ts";
import { firstLineOf } from "./from-ci/left-out.ts";
import { variablesOf } from "./project.ts";
import type { SetupResult } from "./set-up.ts";
import { OIDC_ADVICE, OIDC_WARNING } from "./workflows/cloud.ts";
import { WORKER_FILE } from "./workflows/common.ts";
import { unpinnedIn } from "./workflows/pin-steps.ts";

const LABEL_WIDTH = 11;
const KEPT = " (it differs from what Ralph would write; --force updates it, and keeps your edits)";

function row(label: string, lines: string[]): string[] {
  const text = lines.join("\n").replaceAll("\n", `\n${" ".repeat(LABEL_WIDTH)}`);
  return text ? [label.padEnd(LABEL_WIDTH) + text] : [];
}
const orNone = (lines: string[]) => (lines.some(Boolean) ? lines : ["none"]);

/** What `ralph setup` took from where, what it left out and why, and what it wrote. */
export function summary(result: SetupResult): string[] {
  const { project, files, settings, findings } = result;
  const isNew = (file: string) => files.some(({ name, outcome }) => name === file && outcome === "created");
  const doubted = isNew(SETTINGS_FILE) ? project.gates.filter(({ doubt }) => doubt) : [];
  return [
    ...row("Your CI", orNone([project.ciWorkflows.join(", ")])),
    ...(isNew(WORKER_FILE) ? newWorker(result) : []),
    ...row("Setup", orNone([settings.setup])),
    ...row("Gates", orNone(settings.gates.map(({ command }) => command))),
    ...(settings.proof.command ? row("Proof", [settings.proof.command]) : []),
    ...row(
      "Not sure",
      doubted.map(({ command, doubt }) => `${firstLineOf(command)}\n  A comment in the settings: it ${doubt}.`),
    ),
    ...(isNew(WORKER_FILE) ? row("Left out", leftOut(result)) : []),
    "",
    ...files.flatMap(({ name, outcome }) => row(outcome, [name + (outcome === "kept" ? KEPT : "")])),
    ...[...findings, ...(isNew(WORKER_FILE) ? cautions(result) : [])].flatMap(({ level, text, fix }) => [
      "",
      ...row(level, [text, ...(fix ? [`Fix: ${fix}`] : [])]),
    ]),
  ];
}

function newWorker({ project }: SetupResult): string[] {
  const { container, services } = project.environment;
  const describe = (text: string) => {
    const [{ uses, run = "" }] = parse(text) as [{ uses?: string; run?: string }];
    return uses ? actionOf({ uses }) : firstLineOf(run);
  };
  return [
    ...row("Read from", [
      ...project.sources.map(({ workflow, id }) => `${workflow.file}, job ${id}`),
      ...(project.guessed.length > 0 ? [`lock files, as a guess: ${project.guessed.join(", ")}`] : []),
    ]),
    ...row("Container", container ? [container.image] : []),
    ...row(
      "Services",
      Object.values(services).map(({ image }) => image),
    ),
    ...row("Toolchain", orNone(project.toolchain.map(describe))),
    ...row("Variables", [variablesOf(project).join(", ")]),
  ];
}

const leftOut = ({ project }: SetupResult): string[] =>
  [...groupBy(project.leftOut, ({ why }) => why)].map(([why, all]) => {
    const names = [...new Set(all.map(({ what }) => what))];
    return `${names.join(", ")}\n  ${names.length > 1 ? "Each" : "It"} ${why}.`;
  });

function cautions({ project, settings, cloud }: SetupResult): { level: string; text: string; fix?: string }[] {
  const unpinned = unpinnedIn(project.toolchain);
  const unnamed = variablesOf(project).filter((name) => !settings.env.includes(name));
  const hasTests = project.gates.some(({ kind }) => kind === "test");
  return [
    !hasTests && {
      level: "warning",
      text: "Ralph found no test command in this repository's workflows.",
      fix: `Check \`setup\` and \`gates\` in ${SETTINGS_FILE}.`,
    },
    ...project.leftOut
      .filter(({ isVersion }) => isVersion)
      .map(({ what }) => ({
        level: "warning",
        text: `The worker lacks ${what}, so that step may fail or install another version.`,
        fix: `Set it in ${WORKER_FILE}.`,
      })),
    cloud !== undefined && { level: "warning", text: OIDC_WARNING, fix: OIDC_ADVICE },
    unnamed.length > 0 && {
      level: "warning",
      text: `CI's commands get ${unnamed.join(", ")}, but the gates and the agent do not.`,
      fix: `Add the names to \`env\` in ${SETTINGS_FILE}, and run \`ralph setup --force\`.`,
    },
    /macos/i.test(project.runner?.join() ?? "") && {
      level: "note",
      text: "CI tests on macOS alone, where a minute costs about ten times as much as on Linux.",
    },
    project.environment.container !== undefined && {
      level: "note",
      text: "The worker runs in CI's container, which needs git 2.31 or later. `ralph doctor --live` tries it.",
    },
    unpinned.length > 0 && {
      level: "note",
      text: `Not pinned to a commit, as in CI: ${unpinned.join(", ")}.`,
    },
  ].filter((caution) => caution !== false);
}
