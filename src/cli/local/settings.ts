import { join } from "node:path";
import { parse } from "yaml";
import { readText } from "../../local/state/files.ts";
import { type Choices, opensPullRequest } from "../../local/state/input.ts";
import { PermanentError } from "../../core/errors.ts";
import { Settings, SETTINGS_FILE } from "../../core/settings/settings.ts";
import { DAY } from "../../core/time.ts";
import { withChoices } from "../../core/settings/choices.ts";
import { parseSettings } from "../../core/settings/parse.ts";
import { proposeGates } from "../../setup/project.ts";

/** Gates answer at once and have their own time limits, however long ago the commit was made. */
const GATES_AS_CI = { required: [], ignore: [], human: [], settle: 0, startDeadline: 0, deadline: 3650 * DAY };

/** The settings file as it stands in the checkout. */
export function settingsIn(root: string, text = readText(join(root, SETTINGS_FILE))): Settings {
  const { settings, problems } = parseSettings(text);
  if (problems.length) throw new PermanentError(problems.join("\n"));
  return settings;
}

/** The same, with the flags on top. */
export function settingsFor(root: string, choices: Choices, repos: string[]): Settings {
  const text = readText(join(root, SETTINGS_FILE));
  const file = settingsIn(root, text);
  const { agent, agentCommand, budget = file.budget.task } = choices;
  const chosen = agentCommand ? { command: agentCommand } : agent && Settings.shape.agent.parse(agent);
  const settings = {
    ...file,
    ...(typeof chosen === "string" && chosen !== file.agent && withoutModels(file)),
    agent: chosen || file.agent,
    gates: gatesFor(root, choices, file),
    maxAttempts: choices.maxAttempts ?? file.maxAttempts,
    maxIterations: choices.maxIterations ?? iterationCap(choices, file, text),
    maxParallel: choices.maxParallel ?? file.maxParallel,
    budget: { ...file.budget, task: budget, day: Math.max(file.budget.day, choices.budget ?? 0) },
    review: { ...file.review, when: choices.review ?? file.review.when },
    proof: { ...file.proof, command: choices.proof ?? file.proof.command },
    ci: opensPullRequest(choices) ? file.ci : GATES_AS_CI,
    autoMerge: false,
    repos,
  };
  return withChoices(settings, choices);
}

/** The file's models belong to the file's agent, unless a role names an agent of its own. */
function withoutModels({ roles }: Settings): Pick<Settings, "models" | "roles"> {
  const kept = Object.entries(roles).map(([role, own]) => [role, own?.agent ? own : { ...own, model: undefined }]);
  return { models: undefined, roles: Object.fromEntries(kept) as Settings["roles"] };
}

function gatesFor(root: string, choices: Choices, file: Settings): Settings["gates"] {
  if (choices.verify) return Settings.shape.gates.parse(choices.verify.map((command) => ({ command })));
  if (file.gates.length || opensPullRequest(choices)) return file.gates;
  const proposed = proposeGates(root);
  if (proposed.length) return Settings.shape.gates.parse(proposed);
  throw new PermanentError(
    `Nothing would check the agent's work: Ralph found no test or build command in ${root}, and never takes the ` +
      `agent's word for it. Name one under \`gates\` in ${SETTINGS_FILE}, or (for the repository that you run in) ` +
      `with --verify "COMMAND".`,
  );
}

/** The default cap never cuts short a count that was asked for. A cap that was written down holds an endless loop. */
function iterationCap({ iterations }: Choices, { maxIterations }: Settings, text = ""): number {
  if (typeof iterations === "number") return iterations + maxIterations;
  if (iterations !== "infinite") return maxIterations;
  return Object.hasOwn((parse(text) ?? {}) as object, "maxIterations") ? maxIterations : Number.MAX_SAFE_INTEGER;
}
