import { expect, test } from "vitest";
import type { Controller } from "../../src/controller/controller.ts";
import { runLoopNow, runLoops, type LoopPorts } from "../../src/controller/loops.ts";
import type { LoopRecord } from "../../src/core/schedule/loop-record.ts";
import { Settings } from "../../src/core/settings/settings.ts";
import type { Task } from "../../src/core/task/task.ts";
import { DAY, HOUR, MINUTE } from "../../src/core/time.ts";

const NIGHT = Date.parse("2027-01-05T02:00Z");

/** A repository whose issues stay open until a test ends them. It files twice if asked twice at once, as GitHub would. */
function aRepository(loop: object = { prompt: "Tidy up." }) {
  const turns: LoopRecord[] = [];
  const world = {
    now: NIGHT - 6 * HOUR,
    loop,
    turns,
    issues: [] as { marker: string; title: string; open: boolean; idle: boolean }[],
    tasks: new Map<string, Task>(),
    files: new Map<string, string>(),
    backlog: ["11", "12", "13"],
    paused: false,
    room: Infinity,
    asks: (id: number, replica = "a") =>
      book.loops().then(([loop]) => runLoopNow(controller(replica), book, loop, { id, author: "writer" })),
    /** The process dies just before, or just after, this many more writes. */
    crashIn: Infinity,
    /** What happens between finding no issue and opening one. */
    beforeFiling: [] as (() => Promise<unknown>)[],
    look(time = world.now, id = "a") {
      world.now = time;
      return runLoops(controller(id), book);
    },
    end(idle = false) {
      for (const issue of world.issues.filter(({ open }) => open)) Object.assign(issue, { open: false, idle });
    },
  };
  function write<T>(effect: () => T): T {
    if (world.crashIn-- === 0) throw new Error("crash");
    const result = effect();
    if (world.crashIn-- === 0) throw new Error("crash");
    return result;
  }
  const book: LoopPorts = {
    repo: "acme/app",
    loops: async () => Settings.parse({ loops: [{ name: "tidy", cron: "0 2 * * *", ...world.loop }] }).loops,
    read: async (path) => world.files.get(path),
    last: async () => turns.at(-1),
    append: async (_, record) => write(() => record.seq === turns.length + 1 && turns.push(record) > 0),
    async file({ marker, title }) {
      const found = await Promise.resolve(world.issues.findIndex((issue) => issue.marker === marker) + 1);
      await world.beforeFiling.shift()?.();
      return {
        repo: "acme/app",
        key: String(found || write(() => world.issues.push({ marker, title, open: true, idle: false }))),
      };
    },
    close: async (key) => void Object.assign(world.issues[Number(key) - 1] ?? {}, { open: false }),
    isPaused: async () => world.paused,
    room: async () => world.room,
    outcome: async (key) => ({ key, open: true, idle: false, running: false, ...world.issues[Number(key) - 1] }),
    backlog: async (most) => world.backlog.filter((key) => !world.tasks.has(key)).slice(0, most),
    leftBy: async () => "writer",
  };
  const controller = (id: string) =>
    ({
      host: { id, leaseMs: MINUTE },
      now: () => world.now,
      nonce: () => "n",
      wake() {},
      log() {},
      open: ({ key }: { key: string }) => ({
        store: {
          load: async () => world.tasks.get(key),
          append: async (state: Task) => write(() => world.tasks.set(key, state)),
        },
      }),
    }) as unknown as Controller;
  return world;
}

test("three replicas open one issue for a due loop, with the loop's own settings", async () => {
  const world = aRepository({ prompt: "Tidy up.", budget: 4, mode: "research", iterations: 3, notify: ["owner"] });
  expect(await world.look()).toBe(NIGHT);
  await Promise.all(["a", "b", "c"].map((id) => world.look(NIGHT, id)));
  expect(await world.look(NIGHT + HOUR)).toBe(NIGHT + DAY);
  expect(world.issues).toMatchObject([{ title: "tidy: scheduled run of 2027-01-05 02:00" }]);
  expect(world.tasks.get("1")).toMatchObject({
    spend: { budgetUsd: 4 },
    mode: "research",
    iterations: 3,
    origin: { loop: "tidy", notify: ["owner"], filed: true },
    text: "Tidy up.",
  });
});

test("a replica that freezes past its lease starts no second run, and closes the issue that it opened", async () => {
  const world = aRepository();
  world.beforeFiling = [() => world.look(NIGHT + 2 * MINUTE, "b")];
  await world.look(NIGHT);
  await world.look(NIGHT + HOUR);
  expect([...world.tasks.keys()]).toEqual(["1"]);
  expect(world.issues).toMatchObject([{ open: true }, { open: false }]);
});

test.each([0, 1, 2, 3, 4, 5, 6, 7, 8, 9])(
  "a crash at point %i of a start neither loses nor doubles it",
  async (point) => {
    const world = aRepository();
    world.crashIn = point;
    await expect(world.look(NIGHT)).rejects.toThrow("crash");
    for (const later of [1, MINUTE, HOUR]) await Promise.all(["b", "c"].map((id) => world.look(NIGHT + later, id)));
    expect([world.issues.length, world.tasks.size]).toEqual([1, 1]);
  },
);

test("a new or changed schedule does not run for a slot long past, and looking again writes nothing", async () => {
  const world = aRepository();
  await world.look(NIGHT + 3 * HOUR);
  world.loop = { prompt: "Tidy up.", cron: "0 6 * * *" };
  await world.look(NIGHT + 9 * HOUR);
  await world.look(NIGHT + 10 * HOUR);
  expect([world.issues.length, world.turns.length]).toEqual([0, 2]);
});

test("a month's outage is followed by one run", async () => {
  const world = aRepository();
  await world.look();
  await world.look(NIGHT + 30 * DAY + 9 * HOUR);
  world.end();
  await world.look(world.now + HOUR);
  expect(world.issues).toHaveLength(1);
});

test("a slot is passed over for good while the last run is open", async () => {
  const world = aRepository();
  await world.look(NIGHT);
  await world.look(NIGHT + DAY);
  world.end();
  await world.look(NIGHT + DAY + 9 * HOUR);
  expect(world.issues).toHaveLength(1);
  await world.look(NIGHT + 2 * DAY);
  expect(world.issues).toHaveLength(2);
});

test("idle nights are followed by longer and longer rests, until there is work again", async () => {
  const world = aRepository();
  for (let day = 0; day <= 15; day++) {
    await world.look(NIGHT + day * DAY);
    world.end(day < 13);
  }
  expect(world.issues.map(({ title }) => Number(title.slice(-8, -6)) - 5)).toEqual([0, 2, 6, 13, 14, 15]);
});

test("a task file with nothing open gets no issue, and one as soon as it has", async () => {
  const world = aRepository({ tasks: "todo.md" });
  world.files.set("todo.md", "- [x] a");
  await world.look(NIGHT);
  expect(world.issues).toEqual([]);
  world.files.set("todo.md", "- [ ] b");
  await world.look(NIGHT + DAY);
  expect(world.tasks.get("1")?.text).toBe("Tasks: todo.md");
});

test("a backlog shares one night's budget, even across a crash, and leaves the rest for the next", async () => {
  const world = aRepository({ backlog: true, budget: 5 });
  const budgets = () => [...world.tasks.values()].map(({ spend }) => spend.budgetUsd);
  world.crashIn = 3;
  await expect(world.look(NIGHT)).rejects.toThrow("crash");
  await world.look(NIGHT + HOUR);
  expect(budgets()).toEqual([2.5, 2.5]);
  await world.look(NIGHT + DAY);
  expect(budgets()).toEqual([2.5, 2.5, 5]);
  expect(world.issues).toEqual([]);
});

test("one `/ralph run` starts one run, on however many replicas, and the next waits for that to be closed", async () => {
  const world = aRepository();
  expect(await Promise.all(["a", "b", "c"].map((replica) => world.asks(7, replica)))).toContain("started");
  expect(await world.asks(7, "b")).toBe("started");
  expect(await world.asks(8)).toEqual({ kind: "open", key: "1" });
  expect(world.issues).toMatchObject([{ title: "tidy: run of 2027-01-04 20:00" }]);
  expect(world.tasks.get("1")).toMatchObject({ asker: "writer", origin: { notify: ["writer"], unasked: undefined } });
  world.end(true);
  expect(await world.asks(9)).toBe("started");
  expect(world.issues).toHaveLength(2);
});

test.each([0, 1, 2, 3, 4, 5, 6, 7, 8, 9])(
  "a crash at point %i of `/ralph run` neither loses nor doubles it",
  async (point) => {
    const world = aRepository();
    world.crashIn = point;
    await expect(world.asks(7)).rejects.toThrow("crash");
    await world.asks(7, "b");
    await world.look(world.now + HOUR, "b");
    expect([world.issues.length, world.tasks.size]).toEqual([1, 1]);
  },
);

test("a replica that lags does not start a `/ralph run` again after a later one", async () => {
  const world = aRepository({ backlog: true, budget: 2 });
  await world.asks(7);
  await world.asks(8);
  await world.asks(7, "b");
  expect([...world.tasks.keys()]).toEqual(["11", "12"]);
});

test("`/ralph run` is answered at once while a start that crashed waits to be taken up", async () => {
  const world = aRepository();
  world.crashIn = 1;
  await expect(world.look(NIGHT)).rejects.toThrow("crash");
  expect(await world.asks(7, "b")).toEqual({ kind: "starting" });
  await world.look(NIGHT + MINUTE, "b");
  expect([...world.tasks.keys()]).toEqual(["1"]);
});

test("a pause passes over a slot for good, and refuses `/ralph run`", async () => {
  const world = aRepository();
  world.paused = true;
  await world.look(NIGHT);
  expect(await world.asks(7)).toEqual({ kind: "paused" });
  world.paused = false;
  await world.look(NIGHT + HOUR);
  expect(world.issues).toEqual([]);
});

test("without room for another review a loop starts only when asked, and a backlog only what fits", async () => {
  const [tidy, backlog] = [aRepository(), aRepository({ backlog: true })];
  [tidy.room, backlog.room] = [0, 2];
  await Promise.all([tidy.look(NIGHT), backlog.look(NIGHT)]);
  expect([tidy.tasks.size, backlog.tasks.size]).toEqual([0, 2]);
  expect(await tidy.asks(7)).toBe("started");
});
