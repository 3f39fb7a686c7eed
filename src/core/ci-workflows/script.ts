const TOKEN = /\$\{\{(?:(?!\$\{\{).)*?\}\}|\\[^]|'[^']*'|"(?:\\[^]|[^"\\])*"|(?<!\S)#.*|&&|\|\||[^]/g;
/** What makes the lines of a script depend on each other. */
const CONTROL =
  /^(?:(?:if|for|while|until|case|function|trap|exit|pushd|test|set \+e)(?:\s|$)|[{[]|\w+ ?\(\)|(?:export )?\w+="?(?:\$\(|`))|<<|\$[?!]/;
/** What changes the shell for the commands after it. */
const STATE = /^(?:cd|source|\.|export|unset|eval|ulimit|conda activate)\s|^\w+=(?:"[^"]*"|'[^']*'|[^\s"'])*$/;

/** Splits at the separators that are outside quotes and brackets. Comments are dropped. */
export function splitAt(script: string, separators: string[]): string[] {
  const parts = [""];
  let depth = 0;
  for (const token of script.replace(/[ \t]*\\\n\s*/g, " ").match(TOKEN) ?? []) {
    if (token === "(" || token === ")") depth += token === "(" ? 1 : -1;
    const continues = token === "\n" && /(?:&&|\|)\s*$/.test(parts.at(-1)?.slice(-20) ?? "");
    if (depth <= 0 && !continues && separators.includes(token)) parts.push("");
    else if (!token.startsWith("#") || token === "#") parts[parts.length - 1] += continues ? " " : token;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

export interface ScriptCommand {
  text: string;
  /** The script's earlier commands that it depends on, such as `cd`. */
  after: string[];
}

/** The commands of a `run`, each of which can be run alone. A script that cannot be taken apart is one command. */
export function commandsOf(script: string): ScriptCommand[] {
  const lines = splitAt(script, ["\n", ";"]);
  const parts = lines.flatMap((line) => (line.includes("||") || line.endsWith("&") ? line : splitAt(line, ["&&"])));
  if (parts.some((part) => CONTROL.test(part))) return [{ text: script.trim(), after: [] }];
  return parts.flatMap((text, index) =>
    STATE.test(text) ? [] : { text, after: parts.slice(0, index).filter((part) => STATE.test(part)) },
  );
}
