import type { IncomingHttpHeaders } from "node:http";
import { PassThrough, type Transform } from "node:stream";
import { finished } from "node:stream/promises";
import zlib from "node:zlib";
import { readJson } from "../../core/formats/versions.ts";
import { lineReader } from "../process/lines.ts";

/** A longer event, or a longer body that is no stream, is passed on unread. */
const MAX_JSON_BYTES = 16 * 1024 * 1024;

/** What was cut off is read as far as it goes. Node 20 has no Zstandard. */
const DECODERS: Record<string, (() => Transform) | undefined> = {
  identity: () => new PassThrough(),
  gzip: () => zlib.createUnzip({ finishFlush: zlib.constants.Z_SYNC_FLUSH }),
  deflate: () => zlib.createUnzip({ finishFlush: zlib.constants.Z_SYNC_FLUSH }),
  br: () => zlib.createBrotliDecompress({ finishFlush: zlib.constants.BROTLI_OPERATION_FLUSH }),
  zstd: (zlib as { createZstdDecompress?: () => Transform }).createZstdDecompress,
};

/** Finds the JSON that may hold a usage in a copy of a response's body. It never throws, and holds nothing up. */
export function bodyReader(headers: IncomingHttpHeaders, take: (json: unknown) => void) {
  const encoding = headers["content-encoding"]?.toLowerCase() ?? "identity";
  const decoder = Object.hasOwn(DECODERS, encoding) ? DECODERS[encoding]?.() : undefined;
  const read = (text: string) => void (text.includes('"usage') && take(readJson(text.trim())));
  const body = /event-stream/i.test(headers["content-type"] ?? "")
    ? lineReader(MAX_JSON_BYTES, (line) => line.startsWith("data:") && read(line.slice("data:".length)))
    : wholeReader(read);
  const done = decoder && finished(decoder.on("data", body.write)).then(body.end, body.end);
  return {
    write: (chunk: Buffer) => void decoder?.write(chunk),
    async end() {
      decoder?.end();
      await done;
    },
  };
}

function wholeReader(take: (text: string) => void) {
  const chunks: Buffer[] = [];
  let size = 0;
  return {
    write: (chunk: Buffer) => void ((size += chunk.length) <= MAX_JSON_BYTES && chunks.push(chunk)),
    end: () => void (size <= MAX_JSON_BYTES && take(Buffer.concat(chunks).toString())),
  };
}
