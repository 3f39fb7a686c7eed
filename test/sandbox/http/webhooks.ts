import { createHmac, randomUUID } from "node:crypto";
import type { Hub } from "../state/hub.ts";
import type { HubEvent } from "../state/model.ts";
import type { Faults } from "./faults.ts";

const TIMEOUT_MS = 10_000;
const LATE_MS = 300;
const FIRST_DELIVERY_ID = 2n ** 61n + 1n;

export interface Delivery {
  id: bigint;
  guid: string;
  event: HubEvent;
  at: number;
  redelivery: boolean;
  /** The receiver's answer: 0 for a delivery that was lost, and absent for one still on its way. */
  status?: number;
}

/** Signs and sends the App's webhooks, to each receiver in turn. As on GitHub, none is ever retried. */
export class Webhooks {
  readonly deliveries: Delivery[] = [];
  receivers: string[] = [];
  readonly #hub: Hub;
  readonly #faults: Faults;

  constructor(hub: Hub, faults: Faults) {
    this.#hub = hub;
    this.#faults = faults;
  }

  publish(event: HubEvent) {
    if (this.receivers.length === 0 || !this.#hub.apps.ralph.events.includes(event.name)) return;
    const delivery = this.#record(event, randomUUID(), false);
    const { quirks } = event.repo;
    if (quirks.dropWebhooks || this.#faults.strikes("dropWebhooks")) return void (delivery.status = 0);
    const twice = quirks.duplicateWebhooks || this.#faults.strikes("duplicateWebhooks");
    this.#hub.clock.after(this.#faults.strikes("reorderWebhooks") ? LATE_MS : 0, () => {
      void this.#send(delivery);
      if (twice) void this.redeliver(delivery);
    });
  }

  redeliver({ event, guid }: Delivery) {
    return this.#send(this.#record(event, guid, true));
  }

  #record(event: HubEvent, guid: string, redelivery: boolean) {
    this.deliveries.push({
      id: FIRST_DELIVERY_ID + BigInt(this.deliveries.length),
      guid,
      event,
      at: this.#hub.now(),
      redelivery,
    });
    return this.deliveries.at(-1);
  }

  async #send(delivery: Delivery) {
    const body = JSON.stringify(delivery.event.payload);
    const headers = {
      "content-type": "application/json",
      "user-agent": "GitHub-Hookshot/sandbox",
      "x-github-event": delivery.event.name,
      "x-github-delivery": delivery.guid,
      "x-hub-signature-256": `sha256=${createHmac("sha256", this.#hub.webhookSecret).update(body).digest("hex")}`,
    };
    const url = this.receivers[Number(delivery.id % BigInt(this.receivers.length || 1))];
    try {
      const response = await fetch(url, {
        method: "POST",
        headers,
        body,
        redirect: "manual",
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      await response.arrayBuffer();
      delivery.status = response.status;
    } catch {
      delivery.status = 0;
    }
  }
}
