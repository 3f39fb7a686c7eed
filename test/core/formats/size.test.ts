import { expect, test } from "vitest";
import { MAX_ITEM_ID, MAX_ITEMS } from "../../../src/core/task/item.ts";
import { encodeLedger } from "../../../src/core/formats/codec.ts";
import { ledgerIn } from "../../../src/core/formats/ledger-text.ts";
import { reportOf } from "../../../src/core/messages/report.ts";
import { aSettledTask } from "../../simulation/story.ts";
import { breaks, completes, plans } from "../../simulation/world/agents.ts";

const long = (text, length) => text.padEnd(length, "x");

test.each([
  ["done", completes()],
  ["blocked", breaks(long("bug", 500))],
])("the report stays under 55,000 characters with 500 items %s after 1,000 iterations", async (status, builder) => {
  // A short task shows what one item and one iteration leave behind. `npm run bench -- long-task` runs a long one.
  const items = ["a", "b"].map((id) => ({ id: long(id, MAX_ITEM_ID), title: long(id, 200) }));
  const settings = { models: [long("model", 200)] };
  const { task, repo, ralph } = await aSettledTask({ plan: true, planner: plans(...items), builder, settings });
  task.comment("/ralph go");
  await ralph.settles();

  const large = structuredClone(task.latest);
  expect(large.items[1].status).toBe(status);
  const ids = Array.from({ length: MAX_ITEMS }, (_, n) => long(String(n), MAX_ITEM_ID));
  const row = { ...large.history.findLast(({ commit }) => commit), iteration: 1000, outcome: long("", 140) };
  large.lifecycle.cause.reason = long("", 1000);
  Object.assign(large, { iteration: 1000, history: Array(25).fill(row) });
  // Only the last item's work stays on the branch when it is blocked.
  large.items = ids.map((id) => ({ ...large.items[id === ids.at(-1) ? 1 : 0], id }));
  large.specs = ids.map((id) => ({ ...large.specs[1], id }));
  const report = reportOf(large, repo.settings.settings);

  expect(report.length).toBeLessThan(55_000);
  expect(ledgerIn(report)).toEqual(encodeLedger(large));
});
