import { expressionsIn, secretsIn } from "../../core/ci-workflows/expressions.ts";

/** Expressions that mean the same in the worker's workflow as in CI's. */
const PORTABLE =
  /^(?:github\.(?:workspace|repository|repository_owner|run_id|sha|server_url)|runner\.(?:temp|tool_cache)|job\.services\.[\w.[\]'-]+|(?:vars|env)\.\w+)$/;
/** Secrets and variables for reports, remote caches and rate limits. A check passes without them. */
const DISPENSABLE =
  /^(?:GITHUB_|GH_|ACTIONS_|CODECOV|COVERALLS|CODACY|CC_TEST|SONAR|TURBO_|NX_|DEVELOCITY|GRADLE_ENTERPRISE|SCCACHE|RUSTC_WRAPPER|DD_|SLACK|CODSPEED|COMPOSER_AUTH)/i;

const secretsOf = (text: string): string[] => secretsIn(text.replaceAll("github.token", "secrets.GITHUB_TOKEN"));

/** Why a value cannot go into the worker's workflow, which has the steps with these ids. Undefined when it can. */
export function whyNotPortable(value: unknown, stepIds: string[] = []): string | undefined {
  const expressions = expressionsIn(JSON.stringify(value ?? ""));
  const [secret] = secretsOf(expressions.join());
  if (secret) return `needs the secret ${secret}`;
  const isOutput = (expression: string) =>
    stepIds.includes(/^steps\.([\w-]+)\.outputs\.[\w-]+$/.exec(expression)?.[1] ?? "");
  const unknown = expressions.find((expression) => !PORTABLE.test(expression) && !isOutput(expression));
  return unknown && `needs \`${unknown}\`, which only CI knows`;
}

export function isDispensable(name: string, value: string): boolean {
  const secrets = secretsOf(expressionsIn(value).join());
  return DISPENSABLE.test(name) || (secrets.length > 0 && secrets.every((secret) => DISPENSABLE.test(secret)));
}

export const pickValues = (values: Record<string, string>, wanted: (name: string, value: string) => unknown) =>
  Object.fromEntries(Object.entries(values).filter(([name, value]) => wanted(name, value)));
