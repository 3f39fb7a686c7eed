const NEWLINE = 0x0a;

/** Splits a stream into lines. One that is longer than `maxBytes` is skipped, so that memory stays bounded. */
export function lineReader(maxBytes: number, take: (line: string) => void) {
  let parts: Buffer[] = [];
  let size = 0;
  const add = (part: Buffer) => {
    size += part.length;
    if (size <= maxBytes) parts.push(part);
  };
  const end = () => {
    if (size > 0 && size <= maxBytes) take(Buffer.concat(parts).toString());
    parts = [];
    size = 0;
  };
  const write = (chunk: Buffer) => {
    let start = 0;
    for (let stop; (stop = chunk.indexOf(NEWLINE, start)) >= 0; start = stop + 1) {
      add(chunk.subarray(start, stop));
      end();
    }
    add(chunk.subarray(start));
  };
  return { write, end };
}
