import { existsSync, realpathSync } from "node:fs";
import { isAbsolute, relative, resolve } from "node:path";
import { PermanentError } from "../../core/errors.ts";
import { hashText } from "../../core/text/hash.ts";
import { git } from "../../git/git.ts";
import { readText } from "../../local/state/files.ts";
import { archive, type Folder, FOLDER, writeTaskFiles, nextKey } from "../../local/state/folder.ts";
import { Choices, loadInput, newInput, opensPullRequest, saveInput, type TaskInput } from "../../local/state/input.ts";
import { readRecord } from "../../local/state/record.ts";
import type { Flags } from "./flags.ts";

export const noTask = () =>
  new PermanentError(`There is no task in ${FOLDER}/. Start one with \`ralph run "what to do"\`, or \`--tasks FILE\`.`);

/** The choices that the first record fixes. */
const FIXED = {
  "--tasks": (choices: Choices) => choices.tasks,
  "--plan": (choices: Choices) => choices.plan ?? false,
  "--mode": (choices: Choices) => choices.mode ?? "implement",
  "--iterations": (choices: Choices) => choices.iterations ?? "until-complete",
  "--git": opensPullRequest,
};

/** The task to work on: the one in the folder, or a new one that takes its place. Says what became of the old one. */
export async function chooseTask(root: string, folder: Folder, words: string | undefined, flags: Flags) {
  const given = await choicesIn(root, flags);
  const written = readText(folder.task)?.trim();
  const old = flags.force ? unlessDamaged(folder) : loadInput(folder);
  const cutOff = !flags.force && readRecord(folder)?.runs.some(({ settled }) => !settled);
  const otherList = given.tasks !== undefined && given.tasks !== old?.choices.tasks;
  // The list that a researcher has written is a task of its own.
  const hasOwnText = written && !old?.choices.tasks && !(old?.choices.mode === "research" && existsSync(folder.record));
  const fromList = otherList && !hasOwnText ? `Work through ${given.tasks}` : undefined;
  const text = words?.replaceAll("\r\n", "\n").trim() ?? fromList ?? written;
  if (!text) throw noTask();
  const hash = hashText(text);
  const unnamed = words === undefined && !fromList;
  const goesOn = !flags.force && written && (old?.hash === hash || (cutOff && unnamed));
  if (old && goesOn) return { input: amended(folder, old, given) };

  if (old && cutOff) {
    throw new PermanentError(
      "The task that is here was cut off with work uncommitted. `ralph resume` saves that work; --force drops it.",
    );
  }
  const archived = archive(folder);
  // A task that starts again from `task.md` keeps the choices of the old one.
  const input = { ...newInput(nextKey(folder), merged((unnamed && old?.choices) || {}, given)), hash };
  writeTaskFiles(folder, text);
  saveInput(folder, input);
  return { input, archived };
}

export function unlessDamaged(folder: Folder): TaskInput | undefined {
  try {
    return loadInput(folder);
  } catch (error) {
    if (!(error instanceof PermanentError)) throw error;
  }
}

/** One agent flag replaces the other. */
const merged = (old: Choices, given: Choices): Choices => ({
  ...old,
  ...(given.agent && { agentCommand: undefined }),
  ...given,
});

function amended(folder: Folder, input: TaskInput, given: Choices): TaskInput {
  const choices = merged(input.choices, given);
  const [flag] = Object.entries(FIXED).find(([, read]) => read(choices) !== read(input.choices)) ?? [];
  if (flag && existsSync(folder.record)) {
    throw new PermanentError(`This task has begun, so ${flag} cannot change. Add --force to start it again from here.`);
  }
  return { ...input, choices };
}

/** With paths that mean the same from any folder. */
async function choicesIn(root: string, flags: Flags): Promise<Choices> {
  const choices = Choices.parse(flags);
  if (choices.also) choices.also = choices.also.map((folder) => resolve(folder));
  if (choices.tasks) choices.tasks = await listIn(root, choices.tasks);
  return choices;
}

async function listIn(root: string, path: string): Promise<string> {
  if (!existsSync(path)) throw new PermanentError(`The task list ${path} does not exist.`);
  const inside = relative(root, realpathSync(path)) || ".";
  if (inside.startsWith("../") || isAbsolute(inside)) {
    throw new PermanentError(`The task list ${path} is outside this repository. Move it in, and commit it.`);
  }
  if (await git(root, ["--literal-pathspecs", "status", "--porcelain", "--untracked-files=all", "--", inside])) {
    throw new PermanentError(
      `Ralph reads ${path} from the last commit, and it has uncommitted changes. Commit them first.`,
    );
  }
  return inside.includes("/") ? inside : `./${inside}`;
}
