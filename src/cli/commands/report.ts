import type { Command } from "commander";
import { parseRepository, type Repository } from "../checkout.ts";

export function addReportCommand(program: Command): void {
  program
    .command("report")
    .description("show the outcomes, attempts and spend of a repository's tasks")
    .option("--repo <owner/name>", "the repository on GitHub (default: origin)", parseRepository)
    .option("--html <file>", "write one self-contained page with charts")
    .option("--json", "print the figures as JSON")
    .action(async (options: { repo?: Repository; html?: string; json?: boolean }) => {
      const { showReport } = await import("./figures.ts");
      await showReport(options);
    });
}
