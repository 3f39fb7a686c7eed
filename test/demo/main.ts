import { Command, Option } from "commander";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { AgentName } from "../../src/core/formats/order.ts";
import { personIn } from "../sandbox/person.ts";
import { startSandbox } from "../sandbox/sandbox.ts";
import type { Repo } from "../sandbox/state/model.ts";
import { branchTip } from "../sandbox/state/refs.ts";
import { isReply, narratorOf } from "./narrator.ts";
import { happening, paragraph } from "./screen.ts";
import { ACCENTS, stageFor, type DemoOptions } from "./stage.ts";

const LONGEST_TITLE = 70;
const QUESTION = "/ralph what does NFD do here?";

type Person = ReturnType<typeof personIn>;

async function startTask(repo: Repo, you: Person, heading: string, text: string) {
  const title = text.trim().split("\n")[0].slice(0, LONGEST_TITLE);
  const { number } = await you.opensIssue(title, { body: text, labels: ["ralph"] });
  paragraph(heading, "bold");
  happening("you", "bold", `open #${number}, "${title}", with the label ralph`);
  return narratorOf(repo, number);
}

async function playScript(repo: Repo, you: Person) {
  const narrate = await startTask(repo, you, "A task that goes wrong once, and then right", ACCENTS);
  const { iteration } = await narrate();
  const pull = repo.issues.find((issue) => issue.pull);
  happening("you", "bold", `comment "${QUESTION}"`);
  await you.comments(pull, QUESTION);
  await narrate((ledger) => ledger.iteration > iteration && (ledger.status !== "ready" || pull.comments.some(isReply)));
  happening("you", "bold", `merge #${pull.number}`);
  await you.merges(pull);
  await narrate(({ status }) => status !== "ready");

  const impossible = "Join the words of a slug with underscores";
  const narrateNext = await startTask(repo, you, "A task that cannot be done", impossible);
  await narrateNext();
  paragraph(
    "The agent said that it was done every time. Ralph believed only the tests. To rehearse with a real agent, on a copy of your own repository:",
  );
  console.log('\n  npm run demo -- --agent claude --repo DIR --task "…" --ci "npm test"\n');
}

async function rehearse(repo: Repo, you: Person, text = ACCENTS) {
  const narrate = await startTask(repo, you, "Your task", text);
  const { branch, start, status } = await narrate();
  keepWork(repo, branch, start);
  if (status !== "ready" && status !== "merged") process.exitCode = 2;
}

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
  const quit = () => sandbox.close().then(() => process.exit(130));
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, quit);
  // As after `| head`.
  process.stdout.on("error", quit);
  try {
    const repo = sandbox.addRepository(stage);
    const you = personIn(repo, sandbox.actors.write);
    await (stage.scripted ? playScript(repo, you) : rehearse(repo, you, options.task));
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
