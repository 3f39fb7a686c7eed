import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { addDigestCommand } from "./commands/digest.ts";
import { addDoctorCommand } from "./commands/doctor.ts";
import { explain } from "./errors.ts";
import { addLocalCommands } from "./local/commands.ts";
import { addProveCommand } from "./commands/prove.ts";
import { addReportCommand } from "./commands/report.ts";
import { addServeCommand } from "./commands/serve.ts";
import { addSetupCommand } from "./commands/setup.ts";
import { addStatusCommand } from "./commands/status.ts";
import { addTasksCommand } from "./commands/tasks.ts";

// Every command waits for what is imported here, so each loads its own large parts, such as a GitHub client, as it runs.
const program = new Command("ralph").description(manifest.description).version(manifest.version);

addSetupCommand(program);
addDoctorCommand(program);
addLocalCommands(program);
addProveCommand(program);
addStatusCommand(program);
addReportCommand(program);
addServeCommand(program);
addDigestCommand(program);
addTasksCommand(program);

// A reader such as `head` may close the pipe early, and a terminal may be closed while a run saves its work.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE" && error.code !== "EIO") throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  console.error(`ralph: ${explain(error)}`);
  process.exitCode = 1;
}
