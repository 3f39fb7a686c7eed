import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";

/** The licence notice of every package that one of these bundled files belongs to. */
export async function licenceNotices(files: string[]): Promise<string> {
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const notices = new Set(await Promise.all([...folders].map(noticeOf)));
  return [...notices].sort().join(`\n\n${"-".repeat(72)}\n\n`) + "\n";
}

async function noticeOf(folder: string): Promise<string> {
  const manifest = await readFile(join(folder, "package.json"), "utf8");
  const { name, version, license } = JSON.parse(manifest) as { name: string; version: string; license?: string };
  const files = (await readdir(folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file)).sort();
  const texts = await Promise.all(files.map((file) => readFile(join(folder, file), "utf8")));
  return [`${name} ${version} (${license ?? "see below"})`, ...texts].join("\n\n").replaceAll("\r", "").trim();
}
