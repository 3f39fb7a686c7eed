import { collectDefaultMetrics, Counter, Gauge, Registry } from "prom-client";
import type { Queue } from "../src/controller/queue.ts";

/** No label names a repository or an account, because `/metrics` asks for no credentials. */
export function createMetrics() {
  const registry = new Registry();
  const registers = [registry];
  const counter = <Label extends string>(name: string, help: string, ...labelNames: Label[]) =>
    new Counter({ name: `ralph_${name}_total`, help, labelNames, registers });
  collectDefaultMetrics({ register: registry });

  return {
    registry,
    webhooks: counter("webhooks", "Webhooks received, by whether they woke a task.", "event", "woke"),
    requests: counter("github_requests", "Requests to GitHub. A 304 costs no quota.", "kind", "status"),
    effects: counter("effects", "Things that the controller did.", "effect"),
    failures: counter("failed_passes", "Passes that ended in an error, and are tried again."),
    sweptAt: new Gauge({ name: "ralph_last_sweep_timestamp_seconds", help: "When a sweep last ended.", registers }),
    watch(queue: Queue, lowestQuota: () => number): void {
      new Gauge({
        name: "ralph_queue_tasks",
        help: "Tasks that are running, are queued, or failed their last pass.",
        labelNames: ["state"],
        registers,
        collect() {
          for (const [state, count] of Object.entries(queue.counts())) this.set({ state }, count);
        },
      });
      new Gauge({
        name: "ralph_github_quota_remaining",
        help: "Calls left this hour, for the installation that has the fewest.",
        registers,
        collect() {
          this.set(lowestQuota());
        },
      });
    },
  };
}
