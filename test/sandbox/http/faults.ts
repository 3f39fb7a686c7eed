import { createHash } from "node:crypto";
import * as z from "zod";

const share = z.number().min(0).max(1).default(0);

export const FaultSettings = z.strictObject({
  seed: z.number().default(1),
  dropWebhooks: share,
  duplicateWebhooks: share,
  /** These arrive late, and so after newer ones. */
  reorderWebhooks: share,
  serverErrors: share,
  lostReplies: share,
  latencyMs: z.number().min(0).default(0),
});

type Fault = Exclude<keyof z.infer<typeof FaultSettings>, "seed" | "latencyMs">;

/** What goes wrong between GitHub and the controller. Each kind of fault has its own seeded sequence. */
export class Faults {
  #settings = FaultSettings.parse({});
  #rolls: Partial<Record<Fault, number>> = {};
  /** How often each has struck. */
  readonly struck: Partial<Record<Fault, number>> = {};

  set(settings: z.input<typeof FaultSettings>) {
    this.#settings = FaultSettings.parse(settings);
    this.#rolls = {};
    return this.#settings;
  }

  get latencyMs() {
    return this.#settings.latencyMs;
  }

  strikes(fault: Fault) {
    if (this.#settings[fault] === 0) return false;
    const roll = (this.#rolls[fault] = (this.#rolls[fault] ?? 0) + 1);
    const draw = createHash("sha1").update(`${this.#settings.seed} ${fault} ${roll}`).digest().readUInt32BE() / 2 ** 32;
    if (draw >= this.#settings[fault]) return false;
    this.struck[fault] = (this.struck[fault] ?? 0) + 1;
    return true;
  }
}
