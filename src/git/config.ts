import { entriesOf, type Env } from "./git.ts";

/** Git's settings in the order that it reads them. Of several values for a key, the last one counts. */
export type Config = [key: string, value: string][];

/** Settings under which a command runs no hook, starts no background work and stays out of submodules. */
export const NO_SIDE_EFFECTS = [
  "core.hooksPath=/dev/null",
  "maintenance.auto=false",
  "gc.auto=0",
  "submodule.recurse=false",
];

/** Settings under which an index is one plain file that lists every path. */
export const PLAIN_INDEX = ["sparseCheckout", "splitIndex", "fsmonitor", "ignoreStat"].map(
  (name) => `core.${name}=false`,
);

/** Reads the output of `git config --list -z`, where a key without a value means true. */
export const parseConfig = (output: string): Config =>
  entriesOf(output)
    .map((entry) => entry.split(/\n(.*)/s))
    .map(([key = "", value = "true"]) => [key, value]);

/** Settings as variables, which outrank every file and, unlike arguments, are hidden from other users. */
export function configVariables(settings: string[][]): Env {
  const env: Env = { GIT_CONFIG_COUNT: String(settings.length) };
  for (const [index, [key, value]] of settings.entries()) {
    Object.assign(env, { [`GIT_CONFIG_KEY_${index}`]: key, [`GIT_CONFIG_VALUE_${index}`]: value });
  }
  return env;
}
