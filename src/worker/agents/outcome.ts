import type { Failure, Usage } from "../../core/formats/result.ts";

/** What one run of an agent came to. */
export interface AgentOutcome {
  message: string;
  usage: Usage;
  failure?: Failure;
}
