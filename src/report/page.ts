import { formatTime } from "../core/time.ts";
import { barChart, dailyChart, outcomeChart } from "./charts.ts";
import type { Figures, TaskSummary } from "./figures.ts";
import { html, Markup } from "./html.ts";
import { STYLE } from "./style.ts";
import { caveats, cost, dollars, oneLine, percent, plural } from "./format.ts";

/** One page that needs no script, font or image from anywhere. */
export function reportPage(repo: string, figures: Figures, now: number): string {
  const waiting = figures.tasks.filter((task) => task.needsPerson);
  const attempts = Object.entries(figures.attempts).map(([nth, count]): [string, number] => [`Attempt ${nth}`, count]);
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <title>Ralph in ${repo}</title>
        ${new Markup(`<style>${STYLE}</style>`)}
      </head>
      <body>
        <header>
          <div>
            <p class="brand">Ralph report</p>
            <h1>${repo}</h1>
          </div>
          <p>${formatTime(now)}</p>
        </header>
        <main>
          <dl class="figures">${headlines(figures, waiting.length)}</dl>
          ${waiting.length > 0 && card("Needs a person", needsList(waiting))}
          ${card("Spend by day", dailyChart(figures.spendByDay), "UTC")}
          <div class="three">
            ${card("Outcomes", outcomeChart(figures.counts))}
            ${card("Successes by attempt", barChart(attempts, String, "No task has succeeded yet."))}
            ${card("Spend by model", barChart(Object.entries(figures.spendByModel), dollars, "No known spend yet."))}
          </div>
          ${card("Tasks", taskTable(figures.tasks))}
        </main>
        <footer>
          ${["Read from each task's ledger. Costs are as the agents reported them.", ...caveats(figures)].join(" ")}
        </footer>
      </body>
    </html>`.text;
}

const card = (title: string, body: Markup, aside?: string): Markup =>
  html`<section>
    <h2>${title}${aside && html` <small>${aside}</small>`}</h2>
    ${body}
  </section>`;

function headlines(figures: Figures, waiting: number): Markup[] {
  const { tasks, counts, unpriced, costPerSuccessUsd } = figures;
  const successes = counts.merged + counts.ready;
  const each = costPerSuccessUsd === null ? "–" : cost({ costUsd: costPerSuccessUsd, unpriced });
  return [
    ["Tasks", tasks.length.toLocaleString("en-US"), `${counts.running} running, ${waiting} for a person`],
    ["Success rate", percent(figures.successRate), `${successes} ready or merged, ${counts.blocked} blocked`],
    ["Spend", cost(figures), `over ${plural(figures.iterations, "iteration")}`],
    ["Cost of a success", each, "failures' spend included"],
  ].map(
    ([name, value, detail]) =>
      html`<div>
        <dt>${name}</dt>
        <dd class="value">${value}</dd>
        <dd>${detail}</dd>
      </div>`,
  );
}

const badge = ({ status }: TaskSummary): Markup => html`<span class="badge ${status}">${status}</span>`;
const link = ({ url, key, title }: TaskSummary): Markup =>
  html`<a href="${url}" rel="noreferrer"><bdi>${oneLine(title, 256)}</bdi> <span>#${oneLine(key, 12)}</span></a>`;

const needsList = (tasks: TaskSummary[]): Markup =>
  html`<ul class="needs">
    ${tasks.map(need)}
  </ul>`;

function need(task: TaskSummary): Markup {
  const reason = oneLine(task.reason, 500)
    .split("`")
    .map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));
  return html`<li>
    ${badge(task)}
    <div>
      ${link(task)}
      <p>${reason}</p>
    </div>
  </li>`;
}

function taskTable(tasks: TaskSummary[]): Markup {
  if (tasks.length === 0) return html`<p class="nothing">Label an issue <code>ralph</code> to start one.</p>`;
  const rows = tasks
    .toSorted((a, b) => b.updatedAt.localeCompare(a.updatedAt))
    .map(
      (task) =>
        html`<tr>
          <td>${link(task)}</td>
          <td>${badge(task)}</td>
          <td>${task.attempt} of ${task.maxAttempts}</td>
          <td>${task.iteration}</td>
          <td>${cost(task)}</td>
          <td>${task.updatedAt.slice(0, 10)}</td>
        </tr>`,
    );
  const headings = ["Task", "State", "Attempt", "Iterations", "Cost", "Updated"].map(
    (name) => html`<th scope="col">${name}</th>`,
  );
  return html`<table>
    <thead>
      <tr>
        ${headings}
      </tr>
    </thead>
    <tbody>
      ${rows}
    </tbody>
  </table>`;
}
