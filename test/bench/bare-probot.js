// The baseline for webhooks: Probot with a handler that does nothing.
import { run } from "probot";

await run((app) => app.on("issue_comment", () => {}));
