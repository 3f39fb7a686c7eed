import { expect, test } from "vitest";
import { MINUTE } from "../../src/core/time.ts";
import { aRepository, HOST } from "../simulation/story.ts";
import { choresOf } from "../simulation/world/chores.ts";

test.each([
  ["issues.create", [true, false]],
  ["dashboard.append", [true]],
])("a replica that freezes past its lease in %s leaves one dashboard open", async (frozen, open) => {
  const { repo, ralph, world } = aRepository({ settings: { dashboard: true } });
  const { dashboard } = choresOf(repo);
  const other = { ...ralph.controller, host: { ...HOST, id: "two" } };

  await dashboard.run(ralph.controller, async (call, _args, proceed) => {
    if (call === frozen && repo.dashboardRecords.length === 1) {
      world.clock.advanceTo(world.clock.now + 2 * MINUTE);
      await dashboard.run(other, ralph.intercept);
    }
    return proceed();
  });

  expect(repo.tasks.map((issue) => issue.open)).toEqual(open);
  expect(repo.dashboard.issue).toBe(repo.tasks[0]);
});
