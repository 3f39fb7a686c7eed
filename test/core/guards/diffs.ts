const CONTEXT_LINES = 3;

/** A unified patch between two texts that differ in one stretch, with as little context as GitHub gives. */
function patchOf(before: string, after: string): string {
  const [old, now] = [before, after].map((text) => (text === "" ? [] : text.split("\n")));
  const shorter = Math.min(old.length, now.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && old[head] === now[head]) head++;
  while (tail < shorter - head && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const start = Math.max(0, head - CONTEXT_LINES);
  const signed = (sign: string, lines: string[]) => lines.map((line) => sign + line);
  return [
    `@@ -${start + 1} +${start + 1} @@`,
    ...signed(" ", old.slice(start, head)),
    ...signed("-", old.slice(head, old.length - tail)),
    ...signed("+", now.slice(head, now.length - tail)),
    ...signed(" ", old.slice(old.length - tail).slice(0, CONTEXT_LINES)),
  ].join("\n");
}

export const modified = (path: string, before: string, after: string) => ({
  path,
  status: "modified",
  patch: patchOf(before, after),
});
export const added = (path: string, text: string) => ({ path, status: "added", patch: patchOf("", text) });
export const removed = (path: string, text: string) => ({ path, status: "removed", patch: patchOf(text, "") });
export const renamed = (oldPath: string, path: string) => ({ path, oldPath, status: "renamed" });
