import { checksRalphsWork, habitsOf, type Habits } from "./workflows/ci.ts";
import { Folder } from "./folder.ts";
import { readWorkflows } from "./workflows/read.ts";
import { go } from "./stacks/go.ts";
import { make } from "./stacks/make.ts";
import { node } from "./stacks/node.ts";
import { python } from "./stacks/python.ts";
import { rust } from "./stacks/rust.ts";
import type { Detector, ProposedGate, Stack } from "./stacks/stack.ts";

const MAX_PROPOSED_GATES = 50;
const ASIDES = /^(?:docs?|examples?|samples?|tests?|fixtures|vendor|third[-_]party|dist|build|target|venv)\/$/;

/** What a repository's own files say about how to build and check it. */
export interface Survey {
  stacks: string[];
  runner?: string[];
  toolchain: string[];
  setup: string;
  gates: ProposedGate[];
  ciWorkflows: string[];
}

export function survey(dir: string): Survey {
  const root = new Folder(dir);
  const ci = readWorkflows(root).others.filter((workflow) => checksRalphsWork(workflow));
  const habits = habitsOf(ci);
  const found = [node, python, go, rust].flatMap((detect) => stacksOf(detect, root, habits));
  const stacks = found.some(({ gates }) => gates.length > 0) ? found : [...found, ...stacksOf(make, root, habits)];
  return {
    stacks: stacks.map(({ name }) => name),
    runner: habits.runner,
    toolchain: [...new Set(stacks.flatMap(({ toolchain }) => toolchain))],
    setup: stacks.flatMap(({ setup }) => setup).join(" && "),
    gates: stacks.flatMap(({ gates }) => gates).slice(0, MAX_PROPOSED_GATES),
    ciWorkflows: [...new Set(ci.map(({ name }) => name))],
  };
}

/** The commands that check the project in `dir`, cheapest first. Empty when none is recognised. */
export const proposeGates = (dir: string): ProposedGate[] => survey(dir).gates;

/** The project at the root, or else those one folder down, such as `frontend/`. */
function stacksOf(detect: Detector, root: Folder, habits: Habits): Stack[] {
  const whole = detect(root, habits);
  if (whole) return [whole];
  return root.children().flatMap((folder) => {
    const { prefix } = folder;
    const stack = ASIDES.test(prefix) ? undefined : detect(folder, habits);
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
