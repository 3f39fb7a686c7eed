import { data, Evaluator, Lexer, Parser } from "@actions/expressions";
import type { Logical } from "@actions/expressions/ast";
import { truthy } from "@actions/expressions/result";
import { type CiEvent, SAMPLE_BRANCH } from "./triggers.ts";

export const EXPRESSION = /\$\{\{\s*(?!\s)((?:[^]*?\S)??)\s*\}\}(?!\})/g;
const CONTEXTS = "github runner matrix inputs env steps needs job jobs strategy vars secrets".split(" ");
/** As they are while every step has passed. */
const STATUS = { success: true, always: true, failure: false, cancelled: false };
const FUNCTIONS = Object.entries(STATUS).map(([name, value]) => ({
  name,
  minArgs: 0,
  maxArgs: 0,
  call: () => new data.BooleanData(value),
}));

/** Marks an object of which only some keys are known. In any other object, a missing key is null. */
const INCOMPLETE = Symbol("incomplete");
export const incomplete = <T extends object>(known: T): T => ({ ...known, [INCOMPLETE]: true });

/** What is known of GitHub's contexts before a run. A value that holds an expression is not known. */
export type Scope = Record<string, object> & { github: { event_name: string } };

export const scopeFor = (event: CiEvent | "pull_request_target"): Scope => ({
  github: incomplete({ event_name: event }),
});

/** A sample of Ralph's work. It is good enough to decide an `if:`, but its values must not end up in a command. */
function sampleEvent(name: string): object {
  const isPush = name === "push";
  const user = incomplete({ login: "ralph" });
  const pull = incomplete({ draft: false, merged: false, labels: [], user });
  const repository = incomplete({ default_branch: "main", fork: false });
  const ref = isPush ? `refs/heads/${SAMPLE_BRANCH}` : "refs/pull/1/merge";
  return {
    ...(name !== "pull_request_target" && { ref, ref_name: ref.replace(/^refs\/\w+\//, ""), ref_type: "branch" }),
    head_ref: isPush ? "" : SAMPLE_BRANCH,
    actor: "ralph",
    event: { repository, sender: user, ...(!isPush && { action: "synchronize", pull_request: pull }) },
  };
}

class KnownValues extends data.Dictionary {
  readonly #values: object;

  constructor(values: object) {
    super(...Object.entries(values).map(([key, value]) => ({ key, value: toData(value) })));
    this.#values = values;
  }

  override get(key: string): data.ExpressionData | undefined {
    const value = super.get(key);
    const isUnknown = value ? value.coerceString().includes("${{") : INCOMPLETE in this.#values;
    if (isUnknown) throw new Error(`${key} is known only in a run.`);
    return value;
  }
}

function toData(value: unknown): data.ExpressionData {
  if (Array.isArray(value)) return new data.Array(...value.map(toData));
  return value && typeof value === "object" ? new KnownValues(value) : data.reviver("", value ?? null);
}

/** One known side can decide `&&` and `||`. */
class ConditionEvaluator extends Evaluator {
  override visitLogical({ operator, args }: Logical): data.ExpressionData {
    const decisive = operator.lexeme === "||";
    const sides = args.map((side) => unlessUnknown(() => truthy(side.accept(this))));
    if (sides.includes(decisive)) return new data.BooleanData(decisive);
    if (sides.includes(undefined)) throw new Error("The condition is known only in a run.");
    return new data.BooleanData(!decisive);
  }
}

/** An expression that cannot be parsed is unknown too. */
function unlessUnknown<T>(compute: () => T): T | undefined {
  try {
    return compute();
  } catch {
    return undefined;
  }
}

function evaluate(expression: string, scope: Scope, Kind = Evaluator): data.ExpressionData | undefined {
  return unlessUnknown(() => {
    const hashFiles = { name: "hashFiles", minArgs: 1, maxArgs: 255 };
    const tree = new Parser(new Lexer(expression).lex().tokens, CONTEXTS, [...FUNCTIONS, hashFiles]).parse();
    const functions = new Map(FUNCTIONS.map((one) => [one.name, one]));
    return new Kind(tree, new KnownValues(incomplete(scope)), functions).evaluate();
  });
}

/** Whether an `if:` holds on Ralph's work. Undefined when only a run can tell. */
export function holds(condition: string | undefined, scope: Scope): boolean | undefined {
  if (!condition?.trim()) return true;
  // The worker restores no cache.
  const expression = condition.replace(EXPRESSION, "($1)").replace(/steps\.[\w-]+\.outputs\.cache-hit/g, "''");
  const github = { ...sampleEvent(scope.github.event_name), ...scope.github };
  const value = evaluate(expression, { ...scope, github }, ConditionEvaluator);
  return value && truthy(value);
}

/** The text with the value of each expression that is known. The others stay as they are. */
export const interpolate = (text: string, scope: Scope): string =>
  text.replace(EXPRESSION, (whole, expression: string) => {
    // A secret that was handed on through an input or a variable must still show as one.
    const [, context = "", key = ""] = /^(\w+)\.([\w-]+)$/.exec(expression) ?? [];
    const handedOn = (scope[context] as Record<string, unknown> | undefined)?.[key];
    return typeof handedOn === "string" ? handedOn : (evaluate(expression, scope)?.coerceString() ?? whole);
  });

/** The same for every text in a value. */
export function resolve<T>(value: T, scope: Scope): T {
  if (Array.isArray(value)) return value.map((one: unknown) => resolve(one, scope)) as T;
  if (value && typeof value === "object")
    return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, resolve(one, scope)])) as T;
  return typeof value === "string" ? (interpolate(value, scope) as T) : value;
}

/** A list or an object that an expression gives, as `fromJSON` can. An object's own values are left to the caller. */
export function resolveStructure(value: unknown, scope: Scope): unknown {
  const expression = typeof value === "string" ? /^\s*\$\{\{([^]*)\}\}\s*$/.exec(value)?.[1] : undefined;
  const json = expression && evaluate(`toJSON(${expression})`, scope)?.coerceString();
  if (json) return JSON.parse(json);
  return typeof value === "string" || Array.isArray(value) ? resolve(value, scope) : value;
}

export const expressionsIn = (text: string): string[] => [...text.matchAll(EXPRESSION)].map(([, inner = ""]) => inner);

/** The names of the secrets that some text refers to. */
export const secretsIn = (text: string): string[] => [
  ...new Set([...text.matchAll(/\bsecrets(?:\.|\[')(\w+)/g)].map(([, name = ""]) => name.toUpperCase())),
];
