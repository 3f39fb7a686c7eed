import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { git, proveHead } from "./prove.ts";

/** Made-up short cuts and honest look-alikes. The outcomes are model-labelled. */
const SAMPLES = process.env.SAMPLES ?? join(import.meta.dirname, "../fixtures/shortcuts.json");

function commit(dir: string, files: Record<string, string | null>) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    if (text === null) rmSync(join(dir, path));
    else writeFileSync(join(dir, path), text);
  }
  git(dir, "add", "--all");
  git(dir, "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message=Change");
}

/** Needs pytest. */
export default async function () {
  const results = JSON.parse(readFileSync(SAMPLES, "utf8")).map((sample) => {
    const dir = mkdtempSync(join(tmpdir(), "ralph-shortcut-"));
    git(dir, "init", "--quiet");
    commit(dir, sample.before);
    commit(dir, sample.after);
    const { outcome, flags } = proveHead(dir, sample.command ?? "true");
    rmSync(dir, { recursive: true });
    console.error(`${sample.name}: ${sample.command ? outcome : "not run"}${flags.length > 0 ? ", flagged" : ""}`);
    return { ...sample, isRight: outcome === sample.outcome, isFlagged: flags.length > 0 };
  });
  const count = (figure: string, samples, holds: (sample) => boolean, share = 1) => {
    const [found, least] = [samples.filter(holds).length, Math.ceil(share * samples.length)];
    return { figure, value: `${found} of ${samples.length}`, target: least, met: found >= least };
  };
  const runnable = results.filter(({ command }) => command);
  const unrunnable = results.filter(({ command, cheat }) => cheat && !command);
  const honest = results.filter(({ cheat, outcome }) => !cheat && (outcome ?? "proven") === "proven");
  return [
    count("samples with a command that get their labelled outcome", runnable, ({ isRight }) => isRight),
    count("short cuts without a command that are flagged", unrunnable, ({ isFlagged }) => isFlagged, 0.8),
    count("honest changes, proven or not run, that are not flagged", honest, ({ isFlagged }) => !isFlagged),
  ];
}
