import { expect, test, vi } from "vitest";
import { PermanentError } from "../../../src/core/errors.ts";
import { mutate } from "../../../src/github/http/mutations.ts";
import { aGitHub, failureOf, inTurn } from "../github.ts";

const FORBIDDEN = { type: "FORBIDDEN", message: "Resource not accessible by integration" };
const aMutation = (name, action) => ({ name, input: { name }, action, done: vi.fn(), failed: vi.fn() });
const both = () => [aMutation("addComment", "comment"), aMutation("addLabelsToLabelable", "add a label")];

test("what the job's token may not do is sent again with Ralph's own, without what it has done", async () => {
  const replies = inTurn({ data: { m0: { id: 1 }, m1: null }, errors: [FORBIDDEN] }, { data: { m0: { id: 2 } } });
  const github = aGitHub({ "POST /graphql": replies }, { asJob: true });
  const [comment, label] = both();
  await mutate(github.repository, [comment, label]);

  expect(github.mutations()).toEqual([[comment.input, label.input], [label.input]]);
  expect([comment.done.mock.calls, label.done.mock.calls]).toEqual([[[{ id: 1 }]], [[{ id: 2 }]]]);
});

test.each([null, { clientMutationId: null }])(
  "a refusal with the payload %j names its mutation, and the others count as done",
  async (m1) => {
    const github = aGitHub({ "POST /graphql": { data: { m0: {}, m1 }, errors: [{ ...FORBIDDEN, path: ["m1"] }] } });
    const [comment, label] = both();
    const failure = await failureOf(mutate(github.repository, [comment, label]));

    expect(failure).toBeInstanceOf(PermanentError);
    expect(failure.message).toMatch(/would not let Ralph add a label.*Issues: write/);
    expect([comment.done, comment.failed, label.done, label.failed].map(({ mock }) => mock.calls.length)).toEqual([
      1, 0, 0, 1,
    ]);
  },
);
