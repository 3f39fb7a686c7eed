import type { CiJob } from "../../core/ci-workflows/jobs.ts";
import { partsOf } from "../../core/ci-workflows/parts.ts";
import { usesAction } from "../../core/ci-workflows/workflow.ts";
import type { Folder } from "../folder.ts";
import { go } from "./go.ts";
import { make } from "./make.ts";
import { node } from "./node.ts";
import { python } from "./python.ts";
import { rust } from "./rust.ts";
import { type CiHints, type Detector, NOT_PROJECTS, type Stack } from "./stack.ts";

/** A guess at how the project is built, from its manifests and lock files. */
export function detectStacks(root: Folder, jobs: CiJob[]): Stack[] {
  const ci = hintsIn(jobs);
  const found = [node, python, go, rust].flatMap((detect) => stacksOf(detect, root, ci));
  return found.some(({ gates }) => gates.length > 0) ? found : [...found, ...stacksOf(make, root, ci)];
}

function hintsIn(jobs: CiJob[]): CiHints {
  const parts = jobs.flatMap((job) => partsOf(job.steps)).filter(({ step }) => step.runs !== false);
  return {
    commands: parts.flatMap(({ command }) => command?.text ?? []),
    input: (action, name) =>
      parts
        .map(({ step }) => (usesAction(step, action) ? step.with[name] : ""))
        .find((value) => /^[\w./*-]+$/.test(value ?? "")),
  };
}

/** The project at the root, or else those one folder down, such as `frontend/`. */
function stacksOf(detect: Detector, root: Folder, ci: CiHints): Stack[] {
  const whole = detect(root, ci);
  if (whole) return [whole];
  return root.children().flatMap((folder) => {
    const { prefix } = folder;
    const stack = NOT_PROJECTS.test(prefix) ? undefined : detect(folder, ci);
    if (!stack) return [];
    const inside = (command: string) => `cd ${prefix.slice(0, -1)} && ${command}`;
    return {
      ...stack,
      name: `${stack.name} in ${prefix}`,
      setup: stack.setup.map(inside),
      gates: stack.gates.map((gate) => ({ pathPrefix: prefix + gate.pathPrefix, command: inside(gate.command) })),
    };
  });
}
