import type { Status } from "../core/task/names.ts";
import { DAY, dayOf } from "../core/time.ts";
import { html, type Markup } from "./html.ts";
import { dollars, oneLine } from "./format.ts";

const CHART_DAYS = 30;
const MAX_BARS = 8;
const OUTCOMES: Status[] = ["merged", "ready", "running", "waiting", "blocked", "stopped"];
const DATE = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });

const share = (value: number, whole: number): string =>
  `${(whole > 0 ? Math.max(0, value / whole) * 100 : 0).toFixed(2)}%`;
const nothing = (text: string): Markup => html`<p class="nothing">${text}</p>`;

/** The least round number whose half is round too, and that `value` does not pass. */
function ceiling(value: number): number {
  const magnitude = 10 ** Math.floor(Math.log10(value));
  return ([1, 1.2, 1.6, 2, 3, 4, 6, 8].find((step) => step * magnitude >= value) ?? 10) * magnitude;
}

/** The days up to the last one with any spend. */
export function dailyChart(spendByDay: Record<string, number>): Markup {
  const last = Object.entries(spendByDay).findLast(([, usd]) => usd > 0)?.[0];
  if (!last) return nothing("No known spend yet.");
  const days = Array.from({ length: CHART_DAYS }, (_, index) => {
    const time = Date.parse(last) - (CHART_DAYS - 1 - index) * DAY;
    return { name: DATE.format(time), usd: spendByDay[dayOf(time)] ?? 0, ticked: (CHART_DAYS - 1 - index) % 7 === 0 };
  });
  const top = ceiling(Math.max(0.02, ...days.map(({ usd }) => usd)));
  const columns = days.map(
    ({ name, usd, ticked }) =>
      html`<li aria-label="${name}: ${dollars(usd)}">
        <i style="height:${share(usd, top)}"></i><b>${name} · ${dollars(usd)}</b>${ticked && html`<span>${name}</span>`}
      </li>`,
  );
  const scale = [top, top / 2, 0].map((usd) => html`<span>${dollars(usd).replace(/\.00$/, "")}</span>`);
  return html`<div class="daily">
    <div class="scale" aria-hidden="true">${scale}</div>
    <ol>
      ${columns}
    </ol>
  </div>`;
}

export function outcomeChart(counts: Record<Status, number>): Markup {
  const present = OUTCOMES.filter((status) => counts[status] > 0);
  if (present.length === 0) return nothing("No tasks yet.");
  const slices = present.map((status) => html`<i class="${status}" style="flex:${counts[status]}"></i>`);
  const legend = present.map((status) => html`<li class="${status}">${status}<b>${counts[status]}</b></li>`);
  return html`<div class="stack" aria-hidden="true">${slices}</div>
    <ul class="legend">
      ${legend}
    </ul>`;
}

/** Entries past the first few are added up as "others". */
export function barChart(entries: [string, number][], show: (value: number) => string, empty: string): Markup {
  if (entries.length === 0) return nothing(empty);
  const rest = entries.slice(MAX_BARS - 1).reduce((total, [, value]) => total + value, 0);
  const shown: [string, number][] =
    entries.length > MAX_BARS ? [...entries.slice(0, MAX_BARS - 1), ["others", rest]] : entries;
  const whole = shown.reduce((total, [, value]) => total + value, 0);
  const rows = shown.map(
    ([name, value]) =>
      html`<li>
        <span>${oneLine(name, 60)}</span><b>${show(value)}</b><i style="--share:${share(value, whole)}"></i>
      </li>`,
  );
  return html`<ul class="bars">
    ${rows}
  </ul>`;
}
