import { describe, expect, test } from "vitest";
import { aSettledTask, aTask } from "../../../simulation/story.ts";
import { completes, progresses } from "../../../simulation/world/agents.ts";
import { edited } from "../../../simulation/world/git.ts";

const settings = { review: { when: "never" } };
const numbered = (length) => Array.from({ length }, (_, at) => `line ${at + 1}\n`).join("");
const TEXT = numbered(300);
/** The text with a mark on each of these lines. */
const marked = (text, mark, ...lines) => lines.reduce((all, n) => all.replace(`line ${n}`, `$& ${mark}`), text);
const THEIRS = marked(TEXT, "theirs", 10);
const OURS = marked(TEXT, "ours", 150);
const BOTH = marked(THEIRS, "ours", 150);
const TOKEN = `ghp_${"aB3dE5gH7jK9mN1pQ2sT4vW6xY8zC0fLiRoU"}`;

describe("parallel items in one file", () => {
  const text = "## Tasks\n\n- [ ] [P] Line 10\n- [ ] [P] Line 150\n- [ ] [P] Line 290\n";
  const builder = (order, files) => ({
    status: "complete",
    write: { "a.js": marked(files["a.js"], "edited", order.item.slice(5)) },
  });
  const options = { files: { "a.js": TEXT }, builder, settings: { maxParallel: 3, budget: { iteration: 1 } } };

  test("cost one builder run each, and each is reviewed on its own lines", async () => {
    const { task, repo } = await aSettledTask({ ...options, text });
    const patches = task.orders("reviewer").map(({ diffFrom, commit }) => repo.git.compare(diffFrom, commit).files[0]);

    expect(task.orders("builder").map(({ commit }) => commit)).toEqual([repo.main, repo.main, repo.main]);
    expect(task.files["a.js"]).toBe(marked(TEXT, "edited", 10, 150, 290));
    expect(patches.slice(0, 3).map(({ patch }) => patch.match(/^\+.*/gm).join())).toEqual(
      [10, 150, 290].map((n) => `+line ${n} edited`),
    );
    expect(task.ledger.status).toBe("ready");
  });

  test("redo only the one that conflicts, at no attempt", async () => {
    const { task } = await aSettledTask({ ...options, text: text.replace("150", "11") });

    expect(task.orders("builder").map(({ item }) => item)).toEqual(["Line 10", "Line 11", "Line 290", "Line 11"]);
    expect(task.files["a.js"]).toBe(marked(TEXT, "edited", 10, 11, 290));
    expect(task.ledger.items.map(({ attempt }) => attempt)).toEqual([1, 1, 1]);
  });

  test("do not conflict over the boxes of the task file", async () => {
    const list = "- [ ] [P] Lex\n- [ ] [P] Parse\n- [ ] [P] Print\n\nLex:\n\nParse:\n\nPrint:\n";
    const notes = ({ item }, files) => ({
      status: "complete",
      write: {
        "tasks.md": files["tasks.md"].replace(`[ ] [P] ${item}`, `[x] [P] ${item}`).replace(`${item}:`, "$& done"),
      },
    });
    const { task } = await aSettledTask({
      ...options,
      text: "Tasks: tasks.md",
      files: { "tasks.md": list },
      builder: notes,
    });

    expect(task.orders("builder")).toHaveLength(3);
    expect(task.files["tasks.md"]).toBe(list.replaceAll("[ ]", "[x]").replaceAll(":", ": done"));
  });
});

describe("a push during an iteration", () => {
  async function meets(files, push, write, { force = false } = {}) {
    const builder = [progresses(), { status: "complete", write }, { status: "complete" }];
    const { task, repo, ralph } = aTask({ files, builder, settings });
    await ralph.until(() => task.runs[1]?.paid);
    task.push(push, force ? repo.main : undefined);
    const pushed = task.files;
    await ralph.until(() => task.orders().length > 2 || task.ledger.status !== "running");
    return { task, pushed };
  }
  const one = (path, ...versions) => versions.map((text) => ({ [path]: text }));
  const each = (change) => one("a.js", ...[TEXT, THEIRS, OURS, BOTH].map(change));
  const many = (count) =>
    [TEXT, THEIRS, OURS, BOTH].map((text) =>
      Object.fromEntries(Array.from({ length: count }, (_, n) => [`lib/${n}.js`, text])),
    );
  const marks = (attributes) => each(String).with(0, { "a.js": TEXT, ".gitattributes": attributes });
  const file = { "a.js": TEXT };
  const moved = (path, text) => ({ "a.js": null, [path]: text });

  test.each([
    ["to other lines", ...each(String)],
    ["with CRLF and a BOM", ...each((text) => `\uFEFF${text.replaceAll("\n", "\r\n")}é`)],
    ["to a file of 1.9 MB", ...each((text) => text + `${"x".repeat(99)}\n`.repeat(19_000))],
    ["to 99 files in a folder", ...many(99)],
    ["to a file that holds a secret already", ...each((text) => `${text}${TOKEN}\n`)],
    ["that adds a secret", file, { "a.js": TOKEN + THEIRS }, { "a.js": OURS }, { "a.js": TOKEN + BOTH }],
    ["to a file that is marked as text again", ...marks("* binary\n*.js merge\n")],
    ["that renames the file", file, moved("b.js", TEXT), { "a.js": OURS }, { "b.js": OURS }],
    ["to a file that the agent renames", file, { "a.js": THEIRS }, moved("b.js", TEXT), moved("b.js", THEIRS)],
    ["that adds the same file", {}, file, { ...file, "b.js": "b\n" }, { "b.js": "b\n" }],
  ])("%s is merged, with no second run", async (_name, files, push, write, expected) => {
    const { task, pushed } = await meets(files, push, write);

    expect(task.files).toEqual(edited(pushed, expected));
    expect(task.orders()).toHaveLength(2);
  });

  test("of the very same change leaves nothing to commit", async () => {
    const { task } = await meets(file, { "a.js": OURS }, { "a.js": OURS });

    expect(task.commits.map(({ author }) => author)).toEqual(["ralph", "maintainer"]);
    expect(task.ledger).toMatchObject({ status: "ready", iteration: 2 });
  });

  const long = numbered(20_000);
  test.each([
    ["to the same line", ...one("a.js", TEXT, marked(TEXT, "theirs", 150), OURS)],
    ["to the next line", ...one("a.js", TEXT, marked(TEXT, "theirs", 151), OURS)],
    ["that changes every line's ending", ...one("a.js", TEXT, TEXT.replaceAll("\n", "\r\n"), OURS)],
    ["to a binary file", ...each((text) => `${text}\0`)],
    ["to a lock file", ...one("web/package-lock.json", TEXT, THEIRS, OURS)],
    ["to a file that is marked as binary", ...marks("*.js binary\r\n")],
    ["to a file that is marked as not to merge", ...marks("a.js -merge\n")],
    ["to a file with a merge driver", ...marks("*.js merge=ours\n")],
    ["that deletes the file", ...one("a.js", TEXT, null, OURS)],
    ["to a file that the agent deletes", ...one("a.js", TEXT, THEIRS, null)],
    ["that deletes a file that the agent moves and edits", file, { "a.js": null }, moved("b.js", OURS)],
    ["that adds the file with other content", {}, ...one("a.js", THEIRS, OURS)],
    ["that gives the file another name than the agent does", file, moved("b.js", TEXT), moved("c.js", TEXT)],
    ["that renames the file to one that the agent adds", file, moved("b.js", TEXT), { "a.js": OURS, "b.js": "b\n" }],
    ["that moves the file to a protected path", file, moved(".github/a.js", TEXT), { "a.js": OURS }],
    ["to an empty file that the agent deletes", { "a.js": "" }, { "a.js": THEIRS }, moved("b.js", "")],
    ["to a file of over 2 MB", ...each((text) => text + "x".repeat(2 ** 21))],
    ["to a file of 170,000 lines", ...each((text) => text + "\n".repeat(170_000))],
    ["to 100 files in a folder", ...many(100)],
    [
      "that rewrites much of a long file",
      ...one("a.js", long, long.replace(/line 1\d{3}\n/g, "x\n"), marked(long, "ours", 1)),
    ],
  ])("%s stays as it is, and the iteration is redone", async (_name, files, push, write) => {
    const { task, pushed } = await meets(files, push, write);

    expect(task.files).toEqual(pushed);
    expect(task.ledger.history[1].outcome).toMatch(/^Redone: `.+\.js(on)?` changed meanwhile$/);
    expect(task.orders()[2]).toMatchObject({ commit: task.head, attempt: task.orders()[1].attempt });
  });

  test("by force has the iteration redone, though the lines would merge", async () => {
    const { task, pushed } = await meets(file, { "a.js": THEIRS }, { "a.js": OURS }, { force: true });

    expect(task.files).toEqual(pushed);
    expect(task.ledger.history[1].outcome).toBe("Redone: the branch changed meanwhile");
  });

  test("does not let a secret of the agent's through", async () => {
    const { task, pushed } = await meets(file, { "a.js": THEIRS }, { "a.js": OURS + TOKEN });

    expect(task.files).toEqual(pushed);
    expect(task.ledger.history[1].outcome).toMatch(/^Refused/);
  });

  test("and another just before the commit are both kept", async () => {
    const builder = [progresses(), completes({ write: { "a.js": OURS } })];
    const { task, ralph } = aTask({ files: file, builder, settings });
    await ralph.until(() => task.runs[1]?.paid);
    task.push({ "a.js": THEIRS });
    ralph.intercept = (call, _args, proceed) => {
      if (call === "repo.publish" && task.commits.length === 2) task.push({ "a.js": marked(THEIRS, "again", 290) });
      return proceed();
    };
    await ralph.settles();

    expect(task.files["a.js"]).toBe(marked(BOTH, "again", 290));
    expect(task.orders()).toHaveLength(2);
  });

  test("to the base, of a workflow and other lines, is merged into the first commit", async () => {
    const { task, repo, ralph } = aTask({ files: file, builder: completes({ write: { "a.js": OURS } }), settings });
    await ralph.until(() => task.orders().length === 1);
    const base = repo.push({ "a.js": THEIRS, ".github/workflows/ci.yml": "on: push\n" });
    await ralph.settles();

    expect(task.commits).toMatchObject([{ parents: [base], tree: { "a.js": BOTH } }]);
    expect(task.orders()).toHaveLength(1);
  });
});

test("a resolved conflict is merged with a base that has changed a workflow and other lines since", async () => {
  const resolved = marked(TEXT, "resolved", 150);
  const builder = [OURS, resolved].map((text) => ({ status: "complete", write: { "a.js": text } }));
  const { task, repo, ralph } = await aSettledTask({ files: { "a.js": TEXT }, builder, settings });
  repo.push({ "a.js": marked(TEXT, "theirs", 150) });
  await ralph.until(() => task.runs[1]?.paid);
  const base = repo.push({ "a.js": marked(THEIRS, "theirs", 150), ".github/workflows/ci.yml": "on: push\n" });
  await ralph.settles();

  expect(task.files["a.js"]).toBe(marked(resolved, "theirs", 10));
  expect(task.commits.at(-1).parents).toEqual([task.commits[0].sha, base]);
  expect(task.orders()).toHaveLength(2);
});
