import { createReadStream } from "node:fs";
import { TextDecoder } from "node:util";
import type { Command } from "commander";
import { digestOf } from "../../core/ci-logs/digest.ts";
import { createLogReader, type LogFindings } from "../../core/ci-logs/log-reader.ts";
import { sanitizeLog } from "../../core/text/sanitize.ts";
import { printJson } from "../print.ts";

const READ_ERRORS: Record<string, string> = {
  ENOENT: "there is no such file. Save a log with `gh run view --log-failed > ci.log`",
  EISDIR: "it is a folder. Name one log file in it",
  EACCES: "you have no permission to read it",
};

export function addDigestCommand(program: Command): void {
  program
    .command("digest")
    .description("show what an agent would be told about a failed CI log")
    .argument("<log>", "a log file, or - for standard input")
    .option("--json", "print the kind, the text and the fingerprint as JSON")
    .action(async (log: string, options: { json?: boolean }) => {
      const input = log === "-" ? process.stdin : createReadStream(log);
      const findings = await findingsOf(input).catch((cause: NodeJS.ErrnoException) => {
        throw new Error(`Cannot read ${log}: ${READ_ERRORS[cause.code ?? ""] ?? cause.message}.`, { cause });
      });
      const { kind, text, fingerprint } = digestOf([{ name: "CI", cancelled: false, findings }]);
      if (options.json) printJson({ kind, text, fingerprint });
      else console.log(`${sanitizeLog(text)}\n\nKind: ${kind}\nFingerprint: ${fingerprint}`);
    });
}

async function findingsOf(chunks: AsyncIterable<Buffer>): Promise<LogFindings> {
  const reader = createLogReader();
  let decoder: TextDecoder | undefined;
  for await (const chunk of chunks) {
    decoder ??= decoderFor(chunk);
    reader.write(decoder.decode(chunk, { stream: true }));
  }
  reader.write(decoder?.decode() ?? "");
  return reader.end();
}

/** Windows PowerShell saves redirected output as UTF-16. */
function decoderFor(start: Buffer): TextDecoder {
  const magic = start.toString("hex", 0, 4);
  if (/^(?:1f8b|504b0304)/.test(magic)) throw new Error("it is an archive. Unpack it and name one log file");
  if (/^(?:fffe|..00..00)/.test(magic)) return new TextDecoder("utf-16le");
  return new TextDecoder(/^(?:feff|00..00)/.test(magic) ? "utf-16be" : "utf-8");
}
