import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Shell text. A list gives the steps of iteration 1, 2 and so on, and its last entry serves from then on. */
export type Script = string | string[];

const APPROVE = `echo '{"approve": true, "findings": []}'`;

const byIteration = (script: Script) => {
  const steps = [script].flat();
  const cases = steps.map((step, index) => `${index + 1 < steps.length ? index + 1 : "*"})\n${step}\n;;`);
  return `case "$RALPH_ITERATION" in\n${cases.join("\n")}\nesac`;
};

/**
 * A `command` agent that follows a script and keeps what each run was given. Scripts may call `complete`, `status WORD`,
 * `note TEXT`, `cost DOLLARS` and `hold NAME`, which waits until the test calls `release(NAME)`. `$PROMPT` is a file.
 */
export function scriptedAgent(dir: string, scripts: { builder: Script; reviewer?: Script; planner?: Script }) {
  const { builder, reviewer = APPROVE, planner = builder } = scripts;
  mkdirSync(join(dir, "runs"), { recursive: true });
  writeFileSync(
    join(dir, "agent.sh"),
    `n=1; until mkdir '${dir}/runs/'$n 2>/dev/null; do [ -d '${dir}/runs' ] || exit 1; n=$((n + 1)); done
RUN='${dir}/runs/'$n; PROMPT="$RUN/prompt"
cat >"$PROMPT"; env -0 >"$RUN/draft"; mv "$RUN/draft" "$RUN/env"
status() { echo "$1" >"$RALPH_DIR/status.txt"; }
complete() { status complete; }
note() { echo "$1" >>"$RALPH_DIR/progress.md"; }
cost() { echo "{\\"costUsd\\": $1}" >"$RALPH_DIR/usage.json"; }
hold() { while [ -d "$RUN" ] && [ ! -e '${dir}/released-'"$1" ]; do sleep 0.1; done; }
case "$RALPH_ROLE" in
reviewer) ${byIteration(reviewer)};;
planner) ${byIteration(planner)};;
*) ${byIteration(builder)};;
esac
`,
  );

  function read(name: string) {
    const [prompt, pairs] = ["prompt", "env"].map((file) => readFileSync(join(dir, "runs", name, file), "utf8"));
    const env = Object.fromEntries(
      pairs
        .split("\0")
        .filter(Boolean)
        .map((pair) => pair.split(/=(.*)/s)),
    );
    return {
      role: env.RALPH_ROLE,
      iteration: Number(env.RALPH_ITERATION),
      attempt: Number(env.RALPH_ATTEMPT),
      item: env.RALPH_ITEM,
      prompt,
      env,
    };
  }

  return {
    command: `sh '${join(dir, "agent.sh")}'`,
    /** Every run so far, oldest first. */
    runs: () =>
      readdirSync(join(dir, "runs"))
        .filter((name) => existsSync(join(dir, "runs", name, "env")))
        .sort((a, b) => Number(a) - Number(b))
        .map(read),
    release: (name: string) => writeFileSync(join(dir, `released-${name}`), ""),
  };
}
