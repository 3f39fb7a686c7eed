import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "commander";
import { SECOND } from "../../core/time.ts";

/** Less than the 30 seconds that process managers commonly allow. A pass that is cut short is taken up again. */
const STOP_MS = 25 * SECOND;

export function addServeCommand(program: Command): void {
  program
    .command("serve")
    .description("run the GitHub App")
    .addHelpText(
      "after",
      "\nIt needs APP_ID, PRIVATE_KEY or PRIVATE_KEY_PATH, and WEBHOOK_SECRET, from the environment or .env.",
    )
    .action(serve);
}

async function serve(): Promise<void> {
  if (existsSync(".env")) process.loadEnvFile();
  const signalled = new Promise((resolve) => process.once("SIGTERM", resolve).once("SIGINT", resolve));
  // Loaded here, so that the other commands start without Probot.
  const { startApp } = await import("../../../app/start.ts");
  const app = await startApp(process.env);
  await signalled;
  await Promise.race([app.stop(), sleep(STOP_MS)]);
  process.exit(0);
}
