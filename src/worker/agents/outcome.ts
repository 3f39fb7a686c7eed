import type { Failure, Usage } from "../../core/model/result.ts";

/** What one run of an agent came to. */
export interface AgentOutcome {
  message: string;
  usage: Usage;
  failure?: Failure;
}
