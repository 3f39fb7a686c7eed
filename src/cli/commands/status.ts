import type { Command } from "commander";
import { parseRepository, type Repository } from "../checkout.ts";
import { localStatus } from "../local/status.ts";

export function addStatusCommand(program: Command): void {
  program
    .command("status")
    .description("show the local task, or with --repo the tasks on GitHub")
    .option("--repo <owner/name>", "the repository on GitHub", parseRepository)
    .option("--json", "print it as JSON")
    .action(async (options: { repo?: Repository; json?: boolean }) => {
      if (!options.repo) return localStatus(options);
      const { showTasks } = await import("./figures.ts");
      await showTasks(options.repo, options);
    });
}
