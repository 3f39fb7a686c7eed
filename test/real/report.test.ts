import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, type Browser, type BrowserContextOptions } from "playwright-core";
import { afterAll, beforeAll, expect, test } from "vitest";
import type { Ledger } from "../../src/core/formats/ledger.ts";
import { figuresOf } from "../../src/report/figures.ts";
import { reportPage } from "../../src/report/page.ts";
import { aLedger, aMonth, HOME, NOW } from "../report/ledgers.ts";

let browser: Browser;

beforeAll(async () => {
  const places = ["chromium", "google-chrome"].flatMap((name) =>
    process.env.PATH.split(delimiter).map((dir) => join(dir, name)),
  );
  const executablePath = process.env.CHROMIUM || places.find((path) => existsSync(path));
  if (!executablePath) throw new Error("Install chromium, or set CHROMIUM to its path.");
  browser = await chromium.launch({ executablePath });
});
afterAll(() => browser?.close());

async function open(ledgers: Ledger[], options: BrowserContextOptions = {}) {
  const page = await browser.newPage({ offline: true, ...options });
  const troubles: string[] = [];
  page.on("request", (request) => troubles.push(request.url()));
  page.on("console", (message) => troubles.push(message.text()));
  await page.setContent(reportPage("acme/shop", figuresOf(ledgers, HOME), NOW));
  return { page, troubles };
}

test("the page shows the figures, draws them to scale, and loads nothing", async () => {
  const { page, troubles } = await open(aMonth());
  expect(await page.locator(".figures .value").allInnerTexts()).toEqual(["15", "92%", "$65.21", "$5.93"]);
  expect(await page.locator(".needs .badge").allInnerTexts()).toEqual(["blocked", "waiting", "ready"]);
  expect(await page.locator("tbody tr").count()).toBe(15);

  const height = async (label: string) => (await page.getByLabel(label).locator("i").boundingBox()).height;
  expect((await height("27 Mar: $11.20")) / (await height("20 Mar: $5.90"))).toBeCloseTo(11.2 / 5.9, 1);
  await page.getByLabel("27 Mar").hover();
  expect(await page.locator(".daily b:visible").allInnerTexts()).toEqual(["27 Mar · $11.20"]);
  expect(troubles).toEqual([]);
});

test("markup in a title, a reason or a model's name stays text", async () => {
  const title = `</a></td><img src=x onerror="document.title='changed'"><script>document.title='changed'</script> &amp;`;
  const { page, troubles } = await open([
    aLedger(1, { status: "blocked", title, reason: title, spentByModel: { "<h1>big</h1>": 1 } }),
  ]);
  expect(await page.locator("bdi, .needs p").allInnerTexts()).toEqual([title, title, title]);
  expect(await page.locator(".bars span").allInnerTexts()).toEqual(["<h1>big</h1>"]);
  expect(await page.locator("img, script").count()).toBe(0);
  expect(await page.title()).toBe("Ralph in acme/shop");
  expect(troubles).toEqual([]);
});

test.each(["light", "dark"] as const)(
  "the %s page has its own ground, and text that stands out from it",
  async (colorScheme) => {
    const { page } = await open(aMonth(), { colorScheme });
    const luminances = (selector: string, property: string) =>
      page.locator(selector).evaluateAll((elements, name) => {
        const linear = (byte: string) => ((Number(byte) / 255 + 0.055) / 1.055) ** 2.4;
        const colours = elements.map((element) => getComputedStyle(element)[name].match(/\d+/g).map(linear));
        return colours.map(([red, green, blue]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue);
      }, property);
    const [ground] = await luminances("section", "backgroundColor");
    expect(ground > 0.5).toBe(colorScheme === "light");
    for (const ink of await luminances("h2, a, dt, td, .badge", "color")) {
      expect((Math.max(ink, ground) + 0.05) / (Math.min(ink, ground) + 0.05)).toBeGreaterThan(4.5);
    }
  },
);

test("a phone needs no sideways scrolling, even for a long title", async () => {
  const { page } = await open([...aMonth(), aLedger(1, { status: "blocked", title: "x".repeat(250) })], {
    viewport: { width: 360, height: 700 },
  });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
