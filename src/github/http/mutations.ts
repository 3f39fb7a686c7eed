import type { Repository } from "../repository.ts";
import { explained } from "./errors.ts";

/** One of GraphQL's mutations, and what to make of its outcome. */
export interface Mutation<Payload = never> {
  name: string;
  input: object;
  /** The fields of its payload that `done` is given. */
  fields?: string;
  /** What Ralph was doing, for an error message. */
  action: string;
  done(payload: Payload): void;
  failed?(error: unknown): void;
}

interface Reply {
  data?: Record<string, unknown> | null;
  errors?: { path?: unknown[] }[];
}

/** The first is for an issue, the second for a pull request. */
const PERMISSIONS = ["Issues: write", "Pull requests: write"];

/** Writes to issues and pull requests in one request. GitHub runs the mutations in order, and goes on after one that fails. */
export async function mutate(repository: Repository, mutations: Mutation[]): Promise<void> {
  if (mutations.length === 0) return;
  let pending = mutations;
  /** One that failed may still have a payload, with nulls in it. */
  function settle({ data, errors = [] }: Reply): void {
    const isDone = (index: number) => data?.[`m${index}`] && !errors.some(({ path }) => path?.[0] === `m${index}`);
    for (const [index, mutation] of pending.entries()) if (isDone(index)) mutation.done(data?.[`m${index}`] as never);
    pending = pending.filter((_, index) => !isDone(index));
  }
  try {
    // A second try, with another token, must not repeat what the first has done.
    await repository.asJob((_, client) => {
      const inputs = Object.fromEntries(pending.map(({ input }, index) => [`m${index}`, input]));
      return client.graphql<Reply["data"]>(documentOf(pending), inputs).then(
        (data) => settle({ data }),
        (error: unknown) => {
          settle(error as Reply);
          throw error;
        },
      );
    });
  } catch (error) {
    for (const mutation of pending) mutation.failed?.(error);
    throw explained(error, pending[0]?.action ?? "write", PERMISSIONS);
  }
}

function documentOf(mutations: Mutation[]): string {
  const variables = mutations.map(
    ({ name }, index) => `$m${index}: ${name.replace(/^./, (first) => first.toUpperCase())}Input!`,
  );
  const calls = mutations.map(
    ({ name, fields = "clientMutationId" }, index) => `m${index}: ${name}(input: $m${index}) { ${fields} }`,
  );
  return `mutation (${variables.join(", ")}) { ${calls.join(" ")} }`;
}
