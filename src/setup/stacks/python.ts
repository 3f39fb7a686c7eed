import type { Folder } from "../folder.ts";
import { PINS } from "../workflows/pins.ts";
import { ciRuns, gatesForAnyPath, usesStep, type Detector } from "./stack.ts";

const REQUIREMENTS = /^(?:(?:dev|test)[-_])?requirements(?:[-_](?:dev|tests?))?\.txt$/;
const MAX_LOCK_BYTES = 64 * 1024 * 1024;
const PIP = "python3 -m pip install";

export const python: Detector = (folder, ci) => {
  const lists = folder.names().filter((name) => REQUIREMENTS.test(name));
  const manifests = ["pyproject.toml", "setup.py", "setup.cfg", ...lists].filter((name) => folder.has(name));
  if (manifests.length === 0) return undefined;
  const declared = manifests.map((name) => folder.read(name)).join("\n");
  const tool = folder.has("uv.lock") ? "uv" : folder.has("poetry.lock") ? "poetry" : undefined;
  const run = (command: string) => (tool ? `${tool} run ${command}` : `python3 -m ${command}`);

  // A lock file is all that is installed, and Ruff may be configured only for an editor or for pre-commit.
  const isInstalled = !tool || /^name = "ruff"/m.test(folder.read(`${tool}.lock`, MAX_LOCK_BYTES) ?? "");
  const ruff = isInstalled && (/\bruff\b/.test(declared) || folder.has("ruff.toml") || ciRuns(ci, "ruff check"));
  const pytest =
    declared.includes("pytest") || ciRuns(ci, "pytest") || Boolean(folder.first("pytest.ini", "conftest.py"));
  const tools = [ruff && "ruff", pytest && "pytest"].filter((name) => name !== false);
  const file = folder.first(".python-version");
  const version: Record<string, string> = file
    ? { "python-version-file": folder.prefix + file }
    : { "python-version": ci.input("actions/setup-python", "python-version") ?? "3.x" };
  const setup = { uv: ["uv sync --locked --all-extras"], poetry: ["poetry install --all-extras"] };
  return {
    name: tool ? `Python with ${tool}` : "Python",
    programs: /\b(?:python3?|pip3?|uv|poetry|pytest)\b/,
    toolchain: [usesStep(PINS.python, version), ...(tool ? [`- run: pipx install ${tool}`] : [])],
    setup: tool ? setup[tool] : pipInstall(folder, lists, tools),
    gates: gatesForAnyPath([ruff && run("ruff check ."), pytest ? run("pytest") : otherTests(folder, tool)]),
  };
};

function pipInstall(folder: Folder, lists: string[], tools: string[]): string[] {
  const project = folder.read("pyproject.toml") ?? "";
  const table = project.split(/^\[project\.optional-dependencies\]/m)[1]?.split(/^\[/m)[0] ?? "";
  const extras = table.match(/^(?:dev|tests?|testing|lint)(?= *=)/gm) ?? [];
  const installable = /^\[(?:project|build-system)\]/m.test(project) || folder.has("setup.py");
  const itself = installable ? [extras.length > 0 ? `-e '.[${extras.join(",")}]'` : "-e ."] : [];
  const wanted = [...lists.map((name) => `-r ${name}`), ...itself, ...tools];
  return wanted.length > 0 ? [`${PIP} ${wanted.join(" ")}`] : [];
}

function otherTests(folder: Folder, tool: string | undefined): string | undefined {
  const interpreter = tool ? `${tool} run python` : "python3";
  if (folder.has("manage.py")) return `${interpreter} manage.py test`;
  const home = [".", "tests", "test"].find((path) => folder.names(path).some((name) => /^test.*\.py$/.test(name)));
  if (!home) return undefined;
  return `${interpreter} -m unittest${home === "." || folder.has(`${home}/__init__.py`) ? "" : ` discover -s ${home}`}`;
}
