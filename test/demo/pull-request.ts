import { execa } from "execa";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { once } from "node:events";
import { chromium } from "playwright-core";
import { personIn } from "../sandbox/person.ts";
import { startSandbox } from "../sandbox/sandbox.ts";
import { narratorOf } from "./narrator.ts";
import { ACCENTS, stageFor } from "./stage.ts";

const STYLE = `
  body { margin: 0; padding: 4px 20px; border: 1px solid #d1d9e0; font: 14px/1.5 Arial, sans-serif; color: #1f2328 }
  h2, h3, p, table, details { margin: 10px 0 }
  h2 { font-weight: normal; border-bottom: 1px solid #d1d9e0; padding-bottom: 6px }
  a { color: #0969da }
  code { background: #eff1f3; padding: 2px 4px; border-radius: 4px; font-size: 12px }
  table { border-collapse: collapse }
  td, th { border: 1px solid #d1d9e0; padding: 4px 10px }`;

async function makePullRequest() {
  const sandbox = await startSandbox({ validate: false });
  try {
    const repo = sandbox.addRepository(stageFor({}));
    const { number } = await personIn(repo, sandbox.actors.write).opensIssue(ACCENTS, { labels: ["ralph"] });
    await narratorOf(repo, number)();
    const pull = repo.issues.find((issue) => issue.pull);
    while (!pull.body.includes('"status":"ready"')) await once(repo.hub, "event");
    return pull;
  } finally {
    await sandbox.close();
  }
}

/** Renders the title and the body of the demo's first pull request, as Ralph wrote them. */
export async function drawPullRequest(path: string) {
  const { title, number, body } = await makePullRequest();
  const html = micromark(`## ${title} #${number}\n\n${body}`, {
    allowDangerousHtml: true,
    extensions: [gfm()],
    htmlExtensions: [gfmHtml()],
  });
  const executablePath = process.env.CHROMIUM ?? (await execa("which", ["chromium"])).stdout;
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage({ viewport: { width: 780, height: 200 } });
  await page.setContent(`<!doctype html><style>${STYLE}</style>${html}`);
  await page.screenshot({ path, fullPage: true });
  await browser.close();
}
