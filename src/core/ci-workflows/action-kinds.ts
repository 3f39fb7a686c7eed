import type { CiStep } from "./steps.ts";
import { actionOf } from "./workflow.ts";

/** What an action is for. An `aside` has no effect on the commands after it. */
export type ActionKind = "checkout" | "tool" | "cache" | "publish" | "aside" | "other";

/** The first row that matches the action's name decides. */
const ROWS: [ActionKind, RegExp][] = [
  ["checkout", /^actions\/checkout$/],
  [
    "publish",
    /upload|deploy|publish|release|pages|codecov|coveralls|codacy|sonar|chromatic|push|commit|vercel|netlify|wrangler|attest|autofix/,
  ],
  ["aside", /docker\/login|wrapper-validation|matcher/],
  ["other", /download-artifact|auth|login|credentials|ssh|token|secret|vault/],
  [
    "tool",
    /setup|install|toolchain|\b(?:apt|mise|asdf|nix|devbox|pixi|volta|rye|flutter|rustup|cargo-binstall|get-cmake)\b|conda|mamba|poetry|sccache/,
  ],
  ["cache", /cache|cachix/],
  [
    "tool",
    /mongo|redis|postgres|mysql|mariadb|couchdb|elastic|opensearch|rabbitmq|kafka|memcached|minio|localstack|compose/,
  ],
  [
    "aside",
    /lint|check|format|fmt|ruff|black|clippy|typos|spell|audit|deny|scan|codeql|trivy|review|report|comment|annotat|summary|label|slack|notif|filter|changed|cancel|skip|harden|telemetry|disk|space|alls-green|coverage/,
  ],
];

export function kindOfAction(step: CiStep): ActionKind {
  const action = actionOf(step);
  if (action === "pre-commit/action") return "aside";
  return ROWS.find(([, pattern]) => pattern.test(action))?.[0] ?? "other";
}

/** The command of an action that does no more than run one. */
export function commandRunBy(step: CiStep): string | undefined {
  const { command, args = "", run, arguments: tasks } = step.with;
  const action = actionOf(step);
  if (/^actions-rs(?:-plus)?\/cargo$/.test(action)) return `cargo ${command} ${args}`.trim();
  if (action.startsWith("gradle/") && tasks) return `./gradlew ${tasks.trim().replace(/\s+/g, " ")}`;
  if (action.includes("xvfb") && run && !run.trim().includes("\n")) return `xvfb-run -a ${run}`;
  return action.includes("retry") ? command : undefined;
}
