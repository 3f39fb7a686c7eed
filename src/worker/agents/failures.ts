import type { Agent, AgentFailure } from "../../core/agents/clis/agent.ts";
import type { Failure, FailureKind } from "../../core/formats/result.ts";

const MAX_TROUBLE_CHARACTERS = 2_000;

/** The first match wins. Words come before statuses, since providers send "no credit" as 400, 402 and 429 alike. */
const WORDS: [FailureKind, RegExp][] = [
  ["context", /ran out of room|prompt (?:is|as) too long|context (?:window|length)|input token count exceeds/i],
  ["usage-limit", /usage limit|(?:hour|daily|weekly|monthly|session) (?:limit|quota)|quota will reset/i],
  ["rate-limit", /(?:retry|try again) in [\d.]{1,20} ?(?:ms|s|sec|second)s?\b/i],
  [
    "credit",
    /credit balance|credits are depleted|insufficient.(?:quota|credit|balance)|current quota|billing details/i,
  ],
  ["auth", /api.key (?:is )?(?:not valid|missing|invalid|expired)|(?:invalid|incorrect|missing) (?:x-)?api.key/i],
  ["auth", /not (?:logged|signed) in|no authentication|set an auth method|must specify the GEMINI_API_KEY/i],
  [
    "setup",
    /trusted directory|unknown (?:option|argument)|unexpected argument|model\b.{0,80}\bnot (?:found|available|supported)/i,
  ],
];

/** For errors that name no status. */
const LAST_WORDS: [FailureKind, RegExp][] = [
  ["auth", /unauthori[sz]ed|authentication (?:failed|error)/i],
  ["rate-limit", /rate.limit|too many requests|throttl/i],
  ["outage", /overloaded|high demand|service unavailable|stream disconnected|fetch failed|error sending request/i],
  [
    "outage",
    /connection (?:error|refused|reset)|(?:unable to|cannot) connect|ECONN|ENOTFOUND|EAI_AGAIN|ETIMEDOUT|timed out/i,
  ],
];

function kindOfStatus(status: number): FailureKind | undefined {
  if (status === 408 || status >= 500) return "outage";
  return ({ 401: "auth", 402: "credit", 403: "auth", 404: "setup", 413: "context", 429: "rate-limit" } as const)[
    status
  ];
}

export function failureOf(agent: Agent, failure: AgentFailure, inherit: boolean): Failure {
  const text = failure.text.trim().slice(0, MAX_TROUBLE_CHARACTERS);
  const among = (table: typeof WORDS) => table.find(([, words]) => words.test(text))?.[0];
  const status = failure.status ?? Number(/\b(?:status|HTTP):? (\d{3})\b/.exec(text)?.[1]);
  const kind = failure.kind ?? among(WORDS) ?? kindOfStatus(status) ?? among(LAST_WORDS) ?? "crash";
  const message = `${failure.sentence ?? sentenceFor(kind, agent, inherit)}${text && ` It said: ${text}`}`;
  return { kind, message, ...(failure.resetAt && { resetAt: failure.resetAt }) };
}

function sentenceFor(kind: FailureKind, { title, binary, keys: [key] }: Agent, inherit: boolean): string {
  const sentences: Partial<Record<FailureKind, string>> = {
    auth: inherit
      ? `${title} has no valid key. Log in with \`${binary}\`, or set ${key}.`
      : `${title} has no valid key. Set the repository secret ${key}, and pass it to Ralph's step in the workflow.`,
    credit: `The account that pays for ${title} has no credit left. Add some, or set ${key} to another key.`,
    "usage-limit": `${title} has reached its plan's usage limit.`,
    "rate-limit": `${title} was rate-limited.`,
    outage: `${title} could not get an answer from its provider.`,
    context: `${title} ran out of context. Take a smaller step, and read less at once.`,
    allowance: `${title} was stopped at this iteration's allowance.`,
    setup: `${title} could not start. Check its version and the model's name.`,
  };
  return sentences[kind] ?? `${title} failed.`;
}
