import { MAX_JSON_DEPTH } from "../limits.ts";

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\],:]|[^\s{}[\],:"]+/g;

/** A longer name is cut to this length in a path. */
export const MAX_KEY = 40;

/**
 * Where each plain field of a valid JSON text stands, by its path (`stories/0/status`), down to `depth` levels.
 * Undefined when the text is nested too deeply.
 */
export function locateValues(json: string, depth: number): Map<string, { start: number; end: number }> | undefined {
  const places = new Map<string, { start: number; end: number }>();
  const path: (string | number)[] = [];
  let previous = "";
  for (const { 0: token, index } of json.matchAll(TOKEN)) {
    const step = path.at(-1);
    if (token === "{" || token === "[") path.push(token === "[" ? 0 : "");
    else if (token === "}" || token === "]") path.pop();
    else if (token === ",") path[path.length - 1] = typeof step === "number" ? step + 1 : "";
    else if (token !== ":") {
      if (typeof step === "string" && previous !== ":")
        path[path.length - 1] = (JSON.parse(token) as string).slice(0, MAX_KEY);
      else if (typeof step === "string" && path.length <= depth)
        places.set(path.join("/"), { start: index, end: index + token.length });
    }
    if (path.length > MAX_JSON_DEPTH) return undefined;
    previous = token;
  }
  return places;
}
