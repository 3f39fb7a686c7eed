import { writeFile } from "node:fs/promises";
import { connect } from "../../github/http/connection.ts";
import { allLedgers } from "../../github/state/ledger-index.ts";
import { figuresOf, type Figures } from "../../report/figures.ts";
import { reportPage } from "../../report/page.ts";
import { reportText, statusText } from "../../report/text.ts";
import { originOf, type Repository } from "../checkout.ts";
import { apiUrl, connectGitHub } from "../github.ts";
import { printJson } from "../print.ts";

export async function showReport(options: { repo?: Repository; html?: string; json?: boolean }): Promise<void> {
  const at = options.repo ?? (await originOf(".", apiUrl()));
  if (!at) throw new Error("Name the repository with --repo OWNER/NAME.");
  const { repo, figures } = await readFigures(at);
  if (options.html) {
    await writeFile(options.html, reportPage(repo, figures, Date.now())).catch((cause: NodeJS.ErrnoException) => {
      throw new Error(`Cannot write ${options.html} (${cause.code}). Name a file in a folder that exists.`, { cause });
    });
  }
  if (options.json) printJson({ repo, ...figures });
  else console.log(reportText(repo, figures) + (options.html ? `\n\nWrote ${options.html}` : ""));
}

export async function showTasks(at: Repository, { json }: { json?: boolean }): Promise<void> {
  const { repo, figures } = await readFigures(at);
  if (json) printJson({ repo, tasks: figures.tasks });
  else console.log(statusText(repo, figures.tasks));
}

async function readFigures(at: Repository): Promise<{ repo: string; figures: Figures }> {
  const github = await connectGitHub();
  // A wrong name must be an error, not a repository without tasks.
  const { full_name: repo, html_url: home } = (await github.rest.repos.get({ ...at })).data;
  return { repo, figures: figuresOf(await allLedgers(connect(github).repository(repo)), home) };
}
