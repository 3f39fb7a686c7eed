import { type CiJob, system } from "../../core/ci-workflows/jobs.ts";
import { isCheck, type Part, partsOf } from "../../core/ci-workflows/parts.ts";
import { environmentOf } from "./environment.ts";
import { planOf } from "./plan.ts";

const MAIN = /\b(?:tests?|testing|unit|ci|build|main|check|specs?|linux|ubuntu|continuous)\b/;
/** Jobs that check something special, or are slow. */
const SPECIAL =
  /e2e|end-to-end|(?<!continuous-)integration|playwright|cypress|lowest|smoke|browser|acceptance|fuzz|coverage|nightly|legacy|external|downstream|ecosystem|mutation|miri|wasm|compat|example|alternative|native|subset|msrv|minim|sanitiz|valgrind|cross|android|\bios\b|docker|pypy|redistribut|\barm|flak|stress|\bperf/;
/** Jobs whose commands are not there to check the code. */
const UNRELATED =
  /\bdocs?\b|documentation|deploy|release|publish|pages|preview|codeql|autofix|bench|codspeed|label|title/;

export interface Candidate {
  job: CiJob;
  hasTests: boolean;
  isSpecial: boolean;
  /** Where its tests run, from the root. */
  folder: string;
}

const folderOf = ({ step, command }: Part): string =>
  step.directory ||
  (/^cd (?:\.\/)?([\w./-]+?)\/?$/.exec(command?.after.find((one) => one.startsWith("cd ")) ?? "")?.[1] ?? "");

function hasSureTest(job: CiJob): boolean {
  const { environment, leftOut } = environmentOf(job);
  return planOf(job, environment, leftOut).gates.some(({ kind, doubt }) => kind === "test" && !doubt);
}

/** The jobs that check the code, with the one that is most like a developer's own test run first. */
export function rankJobs(jobs: CiJob[], isFolder: (path: string) => boolean): Candidate[] {
  const scored = jobs.flatMap((job) => {
    const parts = partsOf(job.steps).filter(({ step }) => step.runs !== false);
    const test = parts.find(({ kind }) => kind === "test");
    const check = test ?? parts.find(isCheck);
    const [id = "", file = ""] = [job.id, job.workflow.file.replace(/.*\//, "")].map((name) =>
      name.toLowerCase().replaceAll("_", "-"),
    );
    const isUnrelated = UNRELATED.test(`${id} ${file}`);
    if (!check || !parts.some(({ kind }) => kind === "checkout") || (isUnrelated && !test)) return [];
    const folder = isFolder(folderOf(check)) ? folderOf(check) : "";
    const isSpecial = SPECIAL.test(`${id} ${file}`) || UNRELATED.test(id);
    const { pull_request: pull, push } = job.workflow.on;
    // In order: an earlier question outweighs all the later ones.
    const merits = [
      test,
      system(job.runner.join()) === "Linux",
      !job.mayFail && !check.step.mayFail,
      !isSpecial,
      hasSureTest(job),
      !folder,
      !isUnrelated,
      !parts.some(({ command }) => command?.text.includes("sed -i")),
      MAIN.test(id),
      MAIN.test(file),
      /test|unit|spec/.test(id),
      /^(?:ci|tests?|main|build)\./.test(file),
      !(pull ?? push)?.paths,
      parts.some(({ kind }) => kind === "build") || test,
    ];
    const score = merits.map((merit) => (merit ? 1 : 0)).join("");
    return { job, hasTests: test !== undefined, isSpecial, folder, score };
  });
  return scored.sort((a, b) => b.score.localeCompare(a.score));
}
