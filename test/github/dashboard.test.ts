import { expect, test } from "vitest";
import { dashboardPortsFor } from "../../src/github/dashboard.ts";
import { aGitHub, anIssue, comment } from "./github.ts";

test("a command that comes with the reopening of the dashboard is never read with the dashboard closed", async () => {
  let state = "closed";
  const { repository } = aGitHub({
    "GET ~/issues/1": () => anIssue({ state }),
    "GET ~/issues/1/comments"() {
      state = "open";
      return [comment(1, "writer", "/ralph run tidy")];
    },
  });

  expect(await dashboardPortsFor(repository).read(1)).toMatchObject({ open: true, comments: [{ id: 1 }] });
});
