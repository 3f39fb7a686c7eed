import * as z from "zod";
import { INSTRUCTIONS } from "../prompts/instructions.ts";

interface RoleDefinition {
  /** For the `roles` setting. */
  description: string;
  /** The start of its prompt. */
  instructions: string;
  /**
   * How its answer is read, and so what follows (`decide/results/use-result.ts`). `changes` are committed and verified,
   * a `review` approves or rejects, and a `plan` becomes the items. Only a role that answers with changes may write.
   */
  answer: "changes" | "review" | "plan";
  /** The guards refuse any change but to documents. */
  onlyDocuments?: boolean;
}

/**
 * All that differs between roles. To add one, add its entry here, with its instructions, and list a rule that calls
 * `startRun` with it in `decide/rules.ts`, like those in `decide/runs/start-work.ts`. The settings, the order, the worker
 * and the report follow from this table. Older releases cannot read a ledger or an order that names a new role, so ship
 * it with new versions of both.
 */
const DEFINITIONS = {
  builder: { description: "Writes the change.", instructions: INSTRUCTIONS.builder, answer: "changes" },
  reviewer: {
    description: "Reads the change, and approves or rejects it.",
    instructions: INSTRUCTIONS.reviewer,
    answer: "review",
  },
  planner: { description: "Splits a task into items.", instructions: INSTRUCTIONS.planner, answer: "plan" },
  researcher: {
    description: "Writes specs and tasks, and no production code.",
    instructions: INSTRUCTIONS.researcher,
    answer: "changes",
    onlyDocuments: true,
  },
} satisfies Record<string, RoleDefinition>;

export type Role = keyof typeof DEFINITIONS;
export const Role = z.enum(Object.keys(DEFINITIONS) as Role[]);
export const ROLES: Record<Role, RoleDefinition> = DEFINITIONS;

/** Whether a role may write. Its changes go onto the branch. */
export const writes = (role: Role): boolean => ROLES[role].answer === "changes";
