/** Of a longer line only the start and the end are read: a cause is often the last thing on a long line. */
const HEAD_CHARACTERS = 3_000;
const TAIL_CHARACTERS = 1_000;
const MAX_LINE_CHARACTERS = HEAD_CHARACTERS + TAIL_CHARACTERS;

/** Cuts a stream into lines, in memory that does not grow with them. A lone carriage return ends a line too. */
export function createLineSplitter(onLine: (line: string) => void): { write(chunk: string): void; end(): void } {
  let pending = "";
  let cut = false;
  let afterReturn = false;

  function append(piece: string): void {
    pending += piece;
    if (pending.length <= MAX_LINE_CHARACTERS) return;
    pending = pending.slice(0, HEAD_CHARACTERS) + pending.slice(-TAIL_CHARACTERS);
    cut = true;
  }

  function flush(): void {
    onLine(cut ? joinEnds(pending.slice(0, HEAD_CHARACTERS), pending.slice(HEAD_CHARACTERS)) : pending);
    pending = "";
    cut = false;
  }

  return {
    write(chunk) {
      if (chunk === "") return;
      let start = afterReturn && chunk.startsWith("\n") ? 1 : 0;
      const ending = /\r\n?|\n/g;
      ending.lastIndex = start;
      for (let found = ending.exec(chunk); found; found = ending.exec(chunk)) {
        append(chunk.slice(start, found.index));
        flush();
        start = ending.lastIndex;
      }
      append(chunk.slice(start));
      afterReturn = chunk.endsWith("\r");
    },
    end() {
      if (pending !== "") flush();
    },
  };
}

/** Drops the words that the cut went through, because half a secret can no longer be recognised. */
function joinEnds(head: string, tail: string): string {
  return `${head.replace(/(?<![\w-])[\w-]{1,300}$/, "")} … ${tail.replace(/^[\w-]{1,300}/, "")}`;
}
