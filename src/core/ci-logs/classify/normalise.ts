import { FAILED_TEST } from "./patterns.ts";
import { withoutRandomTokens } from "./random-tokens.ts";

/** What differs between two runs of one failure, and what takes its place. */
const VARYING: [RegExp, string][] = [
  [/\\+/g, "/"],
  [/\d{4}[-/]\d\d[-/]\d\d[T _]\d\d[:_]\d\d[:_]\d\d[\d.,_]*(?:Z|[+-]\d\d:?\d\d)?|\b\d\d?:\d\d:\d\d(?:[.,]\d+)?/g, "~"],
  [/\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +(?:\w{3} +\d\d?|\d\d? \w{3})/g, "~"],
  [
    / ?[([]?(?<![\w.])(?:\d{1,3}m ?)?\d{1,9}(?:\.\d{1,9})? ?(?:[nµμum]?s|secs?|seconds?|min|minutes?)\b[)\]]?|duration_ms:? [\d.]+/g,
    "",
  ],
  [
    /\b0x[\da-f]{4,}|(?<![a-z\d])[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|\b(?=[a-f]{0,9}\d)(?!\d{7,8}\b)[\da-f]{7,}\b/gi,
    "~",
  ],
  [/\b\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?|(?<=localhost:)\d+/g, "~"],
  [/(?<![\w.~/-])(?:[A-Z]:)?(?:\/[^\s/:'"()]{1,200}){0,6}\/(?:tmp|temp|T)\/[^\s:'"()]+/gi, "~"],
  [
    /(?<![\w.~/-])(?:[A-Z]:|file:\/\/)?\/(?:home|Users|a|opt|usr|root|__w|builds|var|private|work\w{0,9}|hostedtoolcache)\/(?:[^\s/:'"()]{1,200}\/){0,30}/g,
    "",
  ],
  // An edit above a fault moves it without changing it.
  [/(?<=\.[a-z]{1,6})(?::\d+(?::\d+)?|\(\d+,\d+\)|:\[\d+,\d+\])|^\d+:\d+ |\bline \d+/gi, ""],
  [
    /\b(pid|port|seed|goroutine|worker|thread|gw|(?:process|run|job|build|id)(?=\W{0,3}\d{3}))[ :=#-]{0,3}\d+|(?<=' )\(\d+\)|==\d+==/gi,
    "$1",
  ],
  [/^\d+\) |(?<=^not ok )\d+|\[ *\d+(?:%|\/\d+)\]|\(\d+\/\d+\)/g, ""],
  [
    /\b(?:ubuntu|macos|windows)-(?:latest|[\d.]+)|\b(?:node(?:\.js)?|python|py|go|ruby|java|jdk)[ @:v-]{0,2}\d[\d.x]*/gi,
    "~",
  ],
  [/([\s_=.-])\1+/g, "$1"],
];

/** A line without its times, ids, tokens, positions and machine names. */
export function normalised(line: string): string {
  const text = VARYING.reduce((text, [pattern, stable]) => text.replace(pattern, stable), line).trim();
  // However odd a test's name is, it is the same in every run.
  return FAILED_TEST.test(line) && !/Error|=/.test(line) ? text : withoutRandomTokens(text);
}

/** What many lines of one kind share, as when a hundred files report the same missing module. */
export function templateOf(line: string): string {
  const isPath = (word: string) => /[/\\]|\w\.\w/.test(word) && !/Error|Exception/.test(word);
  return line.replace(/\S+/g, (word) => (isPath(word) ? "" : word)).replace(/\d+/g, "");
}

/** A template without the names in it, as when a hundred different members are missing. */
export const wordingOf = (template: string): string =>
  template
    .replace(/(?<!\w)["'`‘][^"'`’]{0,200}["'`’]/g, "")
    .replace(/\w+/g, (word) => (/_|[a-z][A-Z]/.test(word) && !/Error|Exception/.test(word) ? "" : word));
