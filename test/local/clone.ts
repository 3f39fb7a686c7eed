import { execa } from "execa";
import { aRepositoryWithRalph } from "../sandbox/world.ts";
import { aProject } from "./project.ts";

/** A repository on the sandbox, and a project that is a clone of it. */
export async function aCloneOn(sandbox, options, name?) {
  const world = aRepositoryWithRalph(sandbox, options);
  const env = { GITHUB_API_URL: sandbox.api, GITHUB_TOKEN: sandbox.tokens.write };
  const project = aProject({}, { commit: false, env, name });
  project.git("remote", "add", "origin", sandbox.cloneUrl(world.repo.fullName));
  // The sandbox answers from this process, which must not be blocked.
  const git = (...args) => execa("git", args, { cwd: project.dir, env: project.env, extendEnv: false });
  await git("pull", "--quiet", "origin", "main");
  return { world, project, git };
}
