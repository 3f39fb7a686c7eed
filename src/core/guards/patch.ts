export interface Line {
  sign: " " | "+" | "-";
  text: string;
}

export interface Hunk {
  /** Whether it starts at the top of the file, so that it cannot start inside a comment or a string. */
  top: boolean;
  lines: Line[];
}

/** No line of honest code is longer, and the cut bounds the work of every pattern. */
const MAX_LINE_CHARACTERS = 2_000;

export function hunksOf(patch: string): Hunk[] {
  const hunks: Hunk[] = [];
  for (const line of patch.split("\n")) {
    const sign = line[0] ?? " ";
    if (line.startsWith("@@")) hunks.push({ top: /^@@ -[01]\b/.test(line), lines: [] });
    else if (sign === " " || sign === "+" || sign === "-") {
      const text = line.slice(1, MAX_LINE_CHARACTERS).replace(/^\ufeff/, "");
      hunks.at(-1)?.lines.push({ sign, text: text.trimEnd() });
    }
  }
  return hunks;
}

export const linesBefore = (hunk: Hunk): Line[] => hunk.lines.filter((line) => line.sign !== "+");
export const linesAfter = (hunk: Hunk): Line[] => hunk.lines.filter((line) => line.sign !== "-");

/** The items that `others` has no match for. Each of the others matches once. */
export function unmatched<Item>(items: Item[], others: Item[], keyOf: (item: Item) => string): Item[] {
  const left = new Map<string, number>();
  for (const key of others.map(keyOf)) left.set(key, (left.get(key) ?? 0) + 1);
  return items.filter((item) => {
    const count = left.get(keyOf(item)) ?? 0;
    left.set(keyOf(item), count - 1);
    return count <= 0;
  });
}

/** What is on one side only: matched first within each file, then across files. */
export function onlyIn<Item extends { path: string }>(
  side: Item[],
  other: Item[],
  keyOf: (item: Item) => string,
): Item[] {
  const inFile = (item: Item) => `${item.path}\n${keyOf(item)}`;
  return unmatched(unmatched(side, other, inFile), unmatched(other, side, inFile), keyOf);
}

/** The old file's lines that a patch removes or replaces. An insertion lies between two lines, as 3.5 does. */
export function changedLines(patch: string): number[] {
  const changed: number[] = [];
  let [next, previous] = [0, " "];
  for (const line of patch.split("\n")) {
    const sign = line[0] ?? " ";
    if (sign === "@") next = Number(/-(\d+)/.exec(line)?.[1]);
    else if (sign === "-") changed.push(next++);
    else if (sign === " ") next++;
    else if (sign === "+" && previous !== "-" && previous !== "+") changed.push(next - 0.5);
    previous = sign;
  }
  return changed;
}
