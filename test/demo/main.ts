import { Command, Option } from "commander";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { AgentName } from "../../src/core/formats/order.ts";
import { personIn } from "../sandbox/person.ts";
import { startSandbox } from "../sandbox/sandbox.ts";
import type { Repo } from "../sandbox/state/model.ts";
import { branchTip } from "../sandbox/state/refs.ts";
import { narrate } from "./narrator.ts";
import { happening, paragraph } from "./screen.ts";
import { stageFor, type DemoOptions } from "./stage.ts";

const LONGEST_TITLE = 70;
const TASKS = [
  { heading: "A task that goes wrong once, and then right", text: "Keep accented letters in slugs", autoMerge: true },
  { heading: "A task that cannot be done", text: "Join the words of a slug with underscores", autoMerge: false },
];

/** The copy goes when the demo ends, but what a real agent was paid for must not. */
function keepWork(repo: Repo, branch: string, start: string) {
  if (!branchTip(repo, branch)) return;
  const file = join(mkdtempSync(join(tmpdir(), "ralph-demo-")), "change.patch");
  writeFileSync(file, repo.git.run(["diff", "--binary", start, branchTip(repo, branch)]));
  paragraph(`To take the work: git apply ${file}`);
}

async function play(options: DemoOptions) {
  const stage = stageFor(options);
  paragraph(
    `This is the real Ralph, on a stand-in for GitHub that runs on this machine. ${
      stage.scripted
        ? "The agent is scripted: no model is called and nothing is spent. The tests are real."
        : "The agent is real: it runs here with your rights, on a copy, and spends your money."
    }`,
  );
  const sandbox = await startSandbox({ validate: false });
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => sandbox.close().then(() => process.exit(130)));
  try {
    const repo = sandbox.addRepository(stage);
    const you = personIn(repo, sandbox.actors.write);
    const tasks = stage.scripted
      ? TASKS
      : [{ heading: "Your task", text: options.task ?? TASKS[0].text, autoMerge: false }];
    for (const { heading, text, autoMerge } of tasks) {
      const labels = autoMerge ? ["ralph", "ralph:automerge"] : ["ralph"];
      const { number, title } = await you.opensIssue(text.trim().split("\n")[0].slice(0, LONGEST_TITLE), {
        body: text,
        labels,
      });
      paragraph(heading, "bold");
      happening(
        "you",
        "bold",
        `open #${number}, "${title}", with the ${autoMerge ? "labels" : "label"} ${labels.join(" and ")}`,
      );
      const { branch, start, status } = await narrate(repo, number, autoMerge);
      if (stage.scripted) continue;
      keepWork(repo, branch, start);
      if (status !== "ready" && status !== "merged") process.exitCode = 2;
    }
    if (!stage.scripted) return;
    paragraph(
      "The agent said that it was done every time. Ralph believed only CI. To rehearse with a real agent, on a copy of your own repository:",
    );
    console.log('\n  npm run demo -- --agent claude --repo DIR --task "…" --ci "npm test"\n');
  } finally {
    await sandbox.close();
  }
}

const program = new Command("npm run demo --")
  .description("Shows Ralph's loop on a stand-in for GitHub. With no flags it needs no account and no key.")
  .addOption(
    new Option("--agent <name>", "a real agent, paid by the key in your environment").choices(AgentName.options),
  )
  .option("--repo <dir>", "work on a copy of this git repository", (dir) => resolve(process.env.INIT_CWD ?? ".", dir))
  .option("--task <text>", "what to do")
  .option("--ci <command>", "what CI runs")
  .parse();
await play(program.opts()).catch((error) => program.error(error.message));
