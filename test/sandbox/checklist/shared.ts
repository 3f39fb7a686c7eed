import { afterAll } from "vitest";
import { stringify } from "yaml";
import { clientFor } from "../client.ts";
import { startSandbox, type Sandbox, type SandboxOptions } from "../sandbox.ts";
import { aRepositoryWithRalph, type WorldOptions } from "../world.ts";

const shared = await startSandbox({ replicas: 0 });
afterAll(() => shared.close());

/** A repository with no controller. `app` calls GitHub as the controller would. */
export function aRepository(
  options: Omit<WorldOptions, "workflows"> & { workflows?: Record<string, object> } = {},
  sandbox = shared,
) {
  const { workflows: byName = {}, ...rest } = options;
  const workflows = Object.entries(byName).map(([name, workflow]) => [
    `.github/workflows/${name}.yml`,
    stringify({ name, ...workflow }),
  ]);
  const files = { ...Object.fromEntries(workflows), ...options.files };
  const world = aRepositoryWithRalph(sandbox, { ralph: false, runsWorkflows: true, ...rest, files });
  const as = (token?: string) => clientFor(sandbox.api, world.repo.fullName, token);
  const { token } = sandbox.hub.grantInstallation(world.repo.owner.login);
  const runsEnd = () => world.until(() => world.repo.runs.every((run) => run.status === "completed"));
  const aPull = (more = {}) => (
    world.maintainer.pushes("topic", { "a.txt": "a\n" }),
    world.maintainer.opensPull("topic", more)
  );
  return { ...world, as, token, app: as(token), runsEnd, aPull };
}

/** For tests that change what all repositories share: the clock, the faults or the limits. */
export async function inOwnSandbox(options: SandboxOptions, story: (sandbox: Sandbox) => Promise<void>) {
  const sandbox = await startSandbox({ replicas: 0, ...options });
  try {
    await story(sandbox);
  } finally {
    await sandbox.close();
  }
}

export const job = (...steps: object[]) => ({ "runs-on": "ubuntu-latest", steps });

export const refused = (status: number, text: string) => ({
  status,
  data: { asymmetricMatch: (data: object) => JSON.stringify(data).includes(text), toString: () => text },
});
