import { Preset } from "../agents/presets.ts";
import { parseBlocks } from "../task-lists/markdown/blocks.ts";
import { endOf, startOf } from "../text/markdown/nodes.ts";
import type { Choices } from "./choices.ts";
import { BRANCH_NAME, Settings } from "./settings.ts";
import { didYouMean, nearest, oneOf, quote } from "./spelling.ts";

/** Without a `key=` at its start, as in "Ralph: please be careful", such a line is only a sentence. */
const LINE = /^[ \t]*[*_`]{0,2}ralph[*_]{0,2}:[*_]{0,2}[ \t]*(`?[\w.-]{1,100}[ \t]*=.*)$/gim;
const MAX_LINE = 1000;
const KEYS = ["base", "preset", "model"];
const MODEL_NAME = /^\w[\w.:/@[\]-]{0,199}$/;

type Chosen = Choices & { base?: string };

/** What the `Ralph:` lines of a task's text choose. A later line wins. One in code or in a quotation is an example. */
export function choicesIn(text: string): Chosen {
  if (text.search(LINE) < 0) return {};
  const parsed = parseBlocks(text);
  if ("problem" in parsed) return { problem: `The text around it cannot be read. ${parsed.problem}` };
  const blocks = parsed.root.children.flatMap((node) => {
    const source = parsed.source.slice(startOf(node), endOf(node));
    // Markdown counts a line right below a list as part of its last item. An indented one may be code.
    if (node.type === "list") return source.replace(/^[ \t].*/gm, "");
    return node.type === "paragraph" || node.type === "heading" ? source : [];
  });
  const lines = [...blocks.join("\n").matchAll(LINE)].map(([, line = ""]) => line);
  if (lines.some(({ length }) => length > MAX_LINE)) return { problem: `It is over ${MAX_LINE} characters.` };
  const choices = lines.flatMap(wordsOf).map(choiceOf);
  return choices.find(({ problem }) => problem) ?? (Object.assign({}, ...choices) as Chosen);
}

const wordsOf = (line: string): string[] =>
  line
    .replace(/[`"']|\\(?=[_[\]])/g, "")
    .replace(/[.*\s]+$/, "")
    .replace(/\s*=\s*(?!\s*\w+\s*=)/g, "=")
    .split(/[\s,;]+/)
    .filter(Boolean);

function choiceOf(word: string): Chosen {
  const [, key, value = ""] = /^([^=]+)=(.*)$/.exec(word) ?? [];
  if (!key) return { problem: `${quote(word)} is not written as \`key=value\`.` };
  switch (key.toLowerCase()) {
    case "base":
      return BRANCH_NAME.test(value) ? { base: value } : { problem: `${quote(value)} is not the name of a branch.` };
    case "model":
      return MODEL_NAME.test(value) ? { model: value } : { problem: `${quote(value)} is not the name of a model.` };
    case "preset": {
      const preset = Preset.safeParse(value.toLowerCase()).data;
      const hint = didYouMean(nearest(value, Preset.options)) || ` Use ${oneOf(Preset.options.map(quote))}.`;
      return preset ? { preset } : { problem: `There is no preset ${quote(value)}.${hint}` };
    }
    default:
      return { problem: unknownKey(key) };
  }
}

function unknownKey(key: string): string {
  const meant = nearest(key, KEYS);
  const isSetting = Object.keys(Settings.shape).some((name) => name.toLowerCase() === key.toLowerCase().split(".")[0]);
  const why = isSetting && !meant ? " Budgets, guards and the rest come from the settings alone." : didYouMean(meant);
  return `A task can choose ${oneOf(KEYS.map(quote))}, and not ${quote(key)}.${why}`;
}
