import { data, Evaluator, Lexer, Parser, type Expr } from "@actions/expressions";
import type { Json } from "../state/model.ts";

const CONTEXTS = ["github", "env", "vars", "secrets", "inputs", "steps", "needs", "job", "runner", "matrix"];
const STATUS_FUNCTIONS = ["always", "success", "failure", "cancelled"];
const FUNCTIONS = [...STATUS_FUNCTIONS, "hashFiles"].map((name) => ({ name, minArgs: 0, maxArgs: 255 }));
const parsed = new Map<string, Expr>();

/** The contexts that an expression can name, and how the job has gone so far. */
export interface Scope {
  [context: string]: Json;
  job?: { status: string };
}

/** Converts only what is looked at, since an event's payload is large. */
class LazyDictionary extends data.Dictionary {
  readonly #source: object;

  constructor(source: object) {
    super();
    this.#source = source;
  }

  override get(key: string) {
    const name =
      key in this.#source ? key : Object.keys(this.#source).find((other) => other.toLowerCase() === key.toLowerCase());
    return name === undefined ? undefined : toData(this.#source[name]);
  }

  override pairs() {
    return Object.entries(this.#source).map(([key, value]) => ({ key, value: toData(value) }));
  }

  override values() {
    return Object.values(this.#source).map(toData);
  }
}

function toData(value: Json): data.ExpressionData {
  if (value === null || value === undefined) return new data.Null();
  if (Array.isArray(value)) return new data.Array(...value.map(toData));
  if (typeof value === "object") return new LazyDictionary(value);
  return data.reviver("", value);
}

function evaluate(source: string, scope: Scope) {
  if (!parsed.has(source)) parsed.set(source, new Parser(new Lexer(source).lex().tokens, CONTEXTS, FUNCTIONS).parse());
  const status = scope.job?.status ?? "success";
  const answer = (name: string) => toData(name === "hashFiles" ? "" : name === "always" || name === status);
  const functions = new Map(
    FUNCTIONS.map((info) => [info.name.toLowerCase(), { ...info, call: () => answer(info.name) }]),
  );
  return new Evaluator(parsed.get(source), new LazyDictionary(scope), functions).evaluate();
}

/** Fills in each `${{ }}`. */
export const interpolate = (template: Json, scope: Scope): string =>
  String(template ?? "").replace(/\$\{\{(.*?)\}\}/gs, (_, source) => evaluate(source, scope).coerceString());

export const interpolateAll = (templates: Json, scope: Scope): Record<string, string> =>
  Object.fromEntries(Object.entries(templates ?? {}).map(([name, template]) => [name, interpolate(template, scope)]));

/** An `if:` that names no status function is asked only when all is well so far. */
export function holds(condition: Json, scope: Scope) {
  const source = String(condition ?? "true")
    .trim()
    .replace(/^\$\{\{(.*)\}\}$/s, "$1");
  const namesStatus = STATUS_FUNCTIONS.some((name) => source.includes(`${name}()`));
  return evaluate(`${namesStatus ? "" : "success() && "}!!(${source})`, scope).coerceString() === "true";
}
