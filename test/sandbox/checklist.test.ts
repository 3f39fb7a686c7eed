// One file, because loading GitHub's schemas costs more than all of these tests together.
import "./checklist/git-data.ts";
import "./checklist/tokens-and-limits.ts";
import "./checklist/issues-and-pulls.ts";
import "./checklist/workflow-runs.ts";
import "./checklist/ci.ts";
import "./checklist/schemas.ts";
