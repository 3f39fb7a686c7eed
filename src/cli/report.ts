import { writeFile } from "node:fs/promises";
import type { Command } from "commander";
import { connect } from "../adapters/github/connection.ts";
import { allLedgers } from "../adapters/github/roster.ts";
import { figuresOf, type Figures } from "../insights/figures.ts";
import { reportPage } from "../insights/page.ts";
import { reportText } from "../insights/text.ts";
import { originOf, parseRepository, type Repository } from "./checkout.ts";
import { apiUrl, connectGitHub } from "./github.ts";
import { printJson } from "./print.ts";

export function addReportCommand(program: Command): void {
  program
    .command("report")
    .description("show the outcomes, attempts and spend of a repository's tasks")
    .option("--repo <owner/name>", "the repository on GitHub (default: origin)", parseRepository)
    .option("--html <file>", "write one self-contained page with charts")
    .option("--json", "print the figures as JSON")
    .action(async (options: { repo?: Repository; html?: string; json?: boolean }) => {
      const at = options.repo ?? (await originOf(".", apiUrl()));
      if (!at) throw new Error("Name the repository with --repo OWNER/NAME.");
      const { repo, figures } = await readFigures(at);
      if (options.html) {
        await writeFile(options.html, reportPage(repo, figures, Date.now())).catch((cause: NodeJS.ErrnoException) => {
          throw new Error(`Cannot write ${options.html} (${cause.code}). Name a file in a folder that exists.`, {
            cause,
          });
        });
      }
      if (options.json) printJson({ repo, ...figures });
      else console.log(reportText(repo, figures) + (options.html ? `\n\nWrote ${options.html}` : ""));
    });
}

export async function readFigures(at: Repository): Promise<{ repo: string; figures: Figures }> {
  const github = await connectGitHub();
  // A wrong name must be an error, not a repository without tasks.
  const { full_name: repo, html_url: home } = (await github.rest.repos.get({ ...at })).data;
  return { repo, figures: figuresOf(await allLedgers(connect(github).repository(repo)), home) };
}
