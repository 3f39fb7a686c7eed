import { expect, test, vi } from "vitest";
import { keepDashboard } from "../../src/controller/dashboard.ts";
import { Settings } from "../../src/core/settings/settings.ts";

const NOW = Date.parse("2026-01-01T00:00:00Z");
const controller = { host: { id: "a", leaseMs: 1000 }, now: () => NOW, nonce: () => "n" };

test.each([
  ["is recorded shows at once", true, [expect.stringContaining("**Paused**")]],
  ["another controller records first is not overwritten by a page without it", false, []],
])("a pause that %s", async (_, isWritten, bodies) => {
  const pause = { id: 1, author: "writer", text: "/ralph pause", at: NOW, acknowledged: true };
  const ports = {
    settings: async () => ({ settings: Settings.parse({ dashboard: true }), problems: [] }),
    tasks: async () => [],
    last: async () => ({ seq: 1, issue: 9, handled: [], outbox: [] }),
    append: async () => isWritten,
    read: async () => ({ open: true, body: "", comments: [pause], notes: [] }),
    write: vi.fn(),
  };

  const wakeAt = await keepDashboard(controller, ports);

  expect(ports.write.mock.calls.map(([, body]) => body)).toEqual(bodies);
  expect(wakeAt !== undefined).toBe(!isWritten);
});
