import { World } from "../../simulation/world/world.ts";
import { everyHost } from "./every-host.ts";
import { hosted } from "./hosted.ts";
import { runs } from "./runs.ts";
import { TASK_TEXT, FILES, type HostedStage } from "./stage.ts";

async function aStage(): Promise<HostedStage> {
  const world = new World();
  const builder = { status: "complete", write: { "done.txt": "done\n" } } as const;
  const repository = world.addRepository("acme/app", { files: FILES, ci: () => [], builder });
  const task = repository.opens(TASK_TEXT.title, TASK_TEXT.text);
  task.label();
  return {
    task: task.id,
    writer: "maintainer",
    ports: () => world.open(task.id),
    push: async (edits) => task.push(edits),
    pushToBase: async (edits) => repository.push(edits),
    comment: async (text) => task.comment(text),
    unlabel: async () => task.unlabel(),
    approve: async () => task.pull.approve(),
    requireApproval: async () => (repository.rules.approvals = 1),
    postCheck: async (sha, name, state, log) => repository.ci.post(sha, { name, state, log }),
    async until(condition) {
      for (; !(await condition()); world.clock.advanceTo(world.clock.next)) {
        if (world.clock.next === Infinity) throw new Error(`It never happened: ${condition}`);
      }
    },
  };
}

everyHost(aStage);
hosted(aStage);
runs(aStage);
