import { presentLabel } from "../present/issues.ts";
import { found, invalid, requireFields } from "../state/errors.ts";
import { ensureLabel, findLabel, setLabels } from "../state/issues.ts";
import type { Label } from "../state/model.ts";
import { labelNames } from "./issues.ts";
import { created, issueOf, noContent, paged, route, type Call } from "./route.ts";

const [READ, WRITE] = ["issues|pull_requests:read", "issues|pull_requests:write"] as const;

const labelOf = ({ repo, params }: Call) => found(findLabel(repo, params.name));
const asked = ({ body }: Call) => labelNames(Array.isArray(body) ? body : body.labels);
const list = (call: Call, labels: Label[]) => paged(call, labels, (label) => presentLabel(call.repo, label));

function relabel(call: Call, names: string[]) {
  setLabels(call.repo, call.actor, issueOf(call), names);
  return issueOf(call).labels.map((label) => presentLabel(call.repo, label));
}

function describe({ repo, body }: Call, label: Label) {
  const { new_name: name = label.name, color = label.color, description = label.description } = body;
  return presentLabel(repo, Object.assign(label, { name, color, description }));
}

export const labelRoutes = [
  route("GET ~/labels", READ, (call) => list(call, call.repo.labels)),
  route("POST ~/labels", WRITE, (call) => {
    const { repo, body } = call;
    requireFields(body, "name");
    if (findLabel(repo, body.name)) throw invalid("Label", { field: "name", code: "already_exists" });
    if (body.color && !/^[0-9a-f]{6}$/i.test(body.color)) throw invalid("Label", { field: "color", code: "invalid" });
    if (body.description?.length > 100)
      throw invalid("Label", { field: "description", message: "description is too long (maximum is 100 characters)" });
    return created(describe(call, ensureLabel(repo, body.name)));
  }),
  route("GET ~/labels/{name}", READ, (call) => presentLabel(call.repo, labelOf(call))),
  route("PATCH ~/labels/{name}", WRITE, (call) => describe(call, labelOf(call))),
  route("DELETE ~/labels/{name}", WRITE, (call) => {
    const label = labelOf(call);
    for (const holder of [call.repo, ...call.repo.issues])
      holder.labels = holder.labels.filter((other) => other !== label);
    return noContent();
  }),

  route("GET ~/issues/{issue_number}/labels", READ, (call) => list(call, issueOf(call).labels)),
  route(
    "POST ~/issues/{issue_number}/labels",
    WRITE,
    (call) => relabel(call, [...labelNames(issueOf(call).labels), ...asked(call)]),
    "triage",
  ),
  route("PUT ~/issues/{issue_number}/labels", WRITE, (call) => relabel(call, asked(call)), "triage"),
  route("DELETE ~/issues/{issue_number}/labels", WRITE, (call) => (relabel(call, []), noContent()), "triage"),
  route(
    "DELETE ~/issues/{issue_number}/labels/{name}",
    WRITE,
    (call) => {
      const { labels } = issueOf(call);
      const label = findLabel(call.repo, call.params.name);
      found(labels.includes(label), "Label does not exist");
      return relabel(call, labelNames(labels.filter((other) => other !== label)));
    },
    "triage",
  ),
];
