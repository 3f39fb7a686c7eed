import { onTestFinished, vi } from "vitest";
import { Activity } from "../../../src/local/activity.ts";
import { folderOf, writeTaskFiles } from "../../../src/local/state/folder.ts";
import { findCheckout } from "../../../src/local/git/checkout.ts";
import { LocalHost } from "../../../src/local/host.ts";
import { newInput } from "../../../src/local/state/input.ts";
import { openRepository } from "../../../src/cli/local/repository.ts";
import { aProject } from "../../local/project.ts";
import { everyHost } from "./every-host.ts";
import { TASK_TEXT, FILES, type Stage } from "./stage.ts";

async function aStage(): Promise<Stage> {
  const project = aProject(FILES);
  project.git("config", "user.name", "Test");
  project.git("config", "user.email", "test@example.com");
  vi.stubEnv("HOME", project.outside);
  onTestFinished(() => void vi.unstubAllEnvs());

  const choices = { verify: ["true"], agentCommand: "true" };
  const repository = await openRepository(await findCheckout(project.dir), { choices, repos: [] });
  const folder = folderOf(project.dir);
  writeTaskFiles(folder, TASK_TEXT.text);
  const activity = new Activity(new AbortController().signal);
  const host = new LocalHost({
    repositories: [repository],
    folder,
    input: newInput("1", choices),
    activity,
    watch() {},
  });
  return {
    task: host.main.id,
    ports: () => host.open(host.main.id),
    async push(edits) {
      for (const [path, text] of Object.entries(edits)) project.write(path, text);
      project.git("add", "--all");
      project.git("commit", "--quiet", "--message=A person's work");
      return project.git("rev-parse", "HEAD");
    },
  };
}

everyHost(aStage);
