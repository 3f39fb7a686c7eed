import { expect, test } from "vitest";
import { encodeContext } from "../../../../src/core/formats/codec.ts";
import { blockersIn } from "../../../../src/core/text/blocked-by.ts";
import { HOUR } from "../../../../src/core/time.ts";
import { aRepository } from "../../../simulation/story.ts";

test.each([
  ["Blocked by #12", [12]],
  ["Do it.\r\n\r\nBLOCKED BY: #12, #13 and #14.\r\n", [12, 13, 14]],
  ["- **Blocked by:** acme/app#3\n- Related to #4", [3]],
  ["Add the flag. Blocked by #7 (see #8)", [7]],
  ["Blocked by\thttps://github.com/Acme/App/issues/9", [9]],
  ["Blocked by [the parser](https://github.com/acme/app/pull/9)", [9]],
  ["## Blocked by\n\n- #1 the parser\n- [ ] #2\n\n## See also\n\n- #3", [1, 2]],
  ["### Blocked by\n\nNone. See #3", []],
  ["Blocked by #1\n#2 is related", [1]],
  ["Blocked by other/lib#4", [0]],
  ["This is blocked by #7.", [7]],
  ["It is no longer blocked by #12", []],
  ["Blocked by the firewall, as in #12", []],
  ["> Blocked by #12", []],
  ["```\nBlocked by #12\n```\n`Blocked by #13`", []],
])("%j is blocked by %j", (text, numbers) => expect(blockersIn(text, "acme/app")).toEqual(numbers));

test("a task waits at no cost for its blocker's merge, and then starts from the new base", async () => {
  const { repo, ralph } = aRepository();
  const [first, second] = [repo.asks(), repo.asks("Blocked by #1")];
  await ralph.settles();
  expect(second.ledger).toMatchObject({ status: "waiting", iteration: 0, reason: expect.stringContaining("for #1") });
  expect(encodeContext(second.latest).version).toBe(2);

  first.pull.merge();
  const base = repo.main;
  await ralph.waits(HOUR);
  expect(second.orders()[0].commit).toBe(base);
  expect(encodeContext(second.latest).version).toBe(1);
});

test("a base that was read before the blocker merged is read again", async () => {
  const { repo, ralph } = aRepository();
  const [first, second] = [repo.opens("By hand"), repo.asks("Blocked by #1")];
  await ralph.settles();
  ralph.intercept = (call, _args, proceed) => {
    if (call === "tracker.blockers" && first.open) {
      repo.push({ "a.js": "a\n" });
      first.close();
    }
    return proceed();
  };
  await ralph.waits(HOUR);
  expect(second.orders()[0].commit).toBe(repo.main);
});

test("GitHub's own dependency counts along with the text, and a waiting task takes no slot", async () => {
  const { repo, ralph } = aRepository({ settings: { maxRunning: 1 } });
  const [a, b, waiting, other] = [repo.opens("A"), repo.opens("B"), repo.asks("Blocked by #1"), repo.asks()];
  waiting.dependencies = [2];
  a.close();
  await ralph.waits(HOUR);
  expect([waiting.ledger.blockedBy, other.ledger.status]).toEqual([[2], "ready"]);
  b.close();
  await ralph.waits(HOUR);
  expect(waiting.ledger.status).toBe("ready");
});

test.each([
  ["Blocked by #1", "closed without being completed"],
  ["Blocked by #99", "#99, which does not exist"],
  ["Blocked by other/lib#1", "only name issues of this repository"],
  ["Blocked by #2", "cycle: #2 → #2"],
  [`Blocked by ${Array.from({ length: 51 }, (_, index) => `#${index + 10}`)}`, "more than 50 issues"],
])("%s is reported, and `/ralph go` begins anyway", async (text, reason) => {
  const { repo, ralph } = aRepository();
  Object.assign(repo.opens("Dropped"), { open: false, closedAs: "idle" });
  const task = repo.asks(text);
  await ralph.settles();
  expect(task.ledger).toMatchObject({ status: "blocked", iteration: 0 });
  expect(task.said).toContain(reason);
  task.comment("/ralph go");
  await ralph.settles();
  expect(task.ledger.status).toBe("ready");
});

test("each task of a cycle is told of it, and one that only waits for the cycle is not", async () => {
  const { repo, ralph } = aRepository();
  const tasks = [2, 3, 1, 1].map((number) => repo.asks(`Blocked by #${number}`));
  await ralph.waits(HOUR);
  expect(tasks.map(({ ledger }) => ledger.status)).toEqual(["blocked", "blocked", "blocked", "waiting"]);
  expect(tasks[0].ledger.reason).toContain("#1 → #2 → #3 → #1");
});
