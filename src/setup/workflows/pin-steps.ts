import { PINS } from "./pins.ts";

const USES = /^(- | {2})uses: ([\w.-]+\/[\w.-]+)(\S*)@(\S+)$/m;
const OWN_PINS = [PINS.node, PINS.python, PINS.go, PINS.java, PINS.dotnet];

/** The commit of a tag in a repository on GitHub, if it can be found. */
export type FindCommit = (repository: string, tag: string) => Promise<string | undefined>;

const majorOf = (version: string) => Number(/\bv(\d+)/.exec(version)?.[1]);

/** Pins the action of a step that names a version. A branch may choose what the action does, so it stays. */
export async function pinStep(step: string, findCommit?: FindCommit): Promise<string> {
  const [line, start, repository = "", folder = "", version = ""] = USES.exec(step) ?? [];
  if (!line || !/^v?\d[\d.]*$/.test(version) || version.length === 40) return step;
  // The first version of setup-java took no `distribution`, which the later ones require.
  const own = OWN_PINS.find(
    (pin) =>
      pin.startsWith(`${repository}@`) &&
      majorOf(version) <= majorOf(pin) &&
      (pin !== PINS.java || majorOf(version) > 1),
  );
  const commit = own || !version.startsWith("v") ? undefined : await findCommit?.(repository, version);
  const pinned = own ?? (commit && `${repository}${folder}@${commit} # ${version}`);
  return pinned ? step.replace(line, `${start}uses: ${pinned}`) : step;
}

/** The other people's actions in these steps that can change under the user. */
export const unpinnedIn = (steps: string[]): string[] =>
  steps.flatMap((step) => /^(?:- | {2})uses: (\w\S*@(?![\da-f]{40})\S+)/m.exec(step)?.[1] ?? []);
