import { checksRalphsWork, summariseCi, type CiSummary } from "../workflows/ci.ts";
import { Folder } from "../folder.ts";
import { readWorkflows } from "../workflows/read.ts";
import { go } from "./go.ts";
import { make } from "./make.ts";
import { node } from "./node.ts";
import { python } from "./python.ts";
import { rust } from "./rust.ts";
import type { Detector, ProposedGate, Stack } from "./stack.ts";

const MAX_PROPOSED_GATES = 50;
const NOT_PROJECTS = /^(?:docs?|examples?|samples?|tests?|fixtures|vendor|third[-_]party|dist|build|target|venv)\/$/;

/** What a repository's own files say about how to build and check it. */
export interface Project {
  stacks: string[];
  runner?: string[];
  toolchain: string[];
  setup: string;
  gates: ProposedGate[];
  ciWorkflows: string[];
}

export function detectProject(dir: string): Project {
  const root = new Folder(dir);
  const workflows = readWorkflows(root).others.filter((workflow) => checksRalphsWork(workflow));
  const ci = summariseCi(workflows);
  const found = [node, python, go, rust].flatMap((detect) => stacksOf(detect, root, ci));
  const stacks = found.some(({ gates }) => gates.length > 0) ? found : [...found, ...stacksOf(make, root, ci)];
  return {
    stacks: stacks.map(({ name }) => name),
    runner: ci.runner,
    toolchain: [...new Set(stacks.flatMap(({ toolchain }) => toolchain))],
    setup: stacks.flatMap(({ setup }) => setup).join(" && "),
    gates: stacks.flatMap(({ gates }) => gates).slice(0, MAX_PROPOSED_GATES),
    ciWorkflows: [...new Set(workflows.map(({ name }) => name))],
  };
}

/** The commands that check the project in `dir`, cheapest first. Empty when none is recognised. */
export const proposeGates = (dir: string): ProposedGate[] => detectProject(dir).gates;

/** The project at the root, or else those one folder down, such as `frontend/`. */
function stacksOf(detect: Detector, root: Folder, ci: CiSummary): Stack[] {
  const whole = detect(root, ci);
  if (whole) return [whole];
  return root.children().flatMap((folder) => {
    const { prefix } = folder;
    const stack = NOT_PROJECTS.test(prefix) ? undefined : detect(folder, ci);
    if (!stack) return [];
    const inside = (command: string) => `cd ${prefix.slice(0, -1)} && ${command}`;
    return {
      name: `${stack.name} in ${prefix}`,
      toolchain: stack.toolchain,
      setup: stack.setup.map((command) => `(${inside(command)})`),
      gates: stack.gates.map((gate) => ({ pathPrefix: prefix + gate.pathPrefix, command: inside(gate.command) })),
    };
  });
}
