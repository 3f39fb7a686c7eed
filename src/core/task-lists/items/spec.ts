import type { ItemSpec } from "../../task/item.ts";
import { clip } from "../../text/sanitize.ts";
import { MAX_CRITERIA, MAX_CRITERION, MAX_DETAIL, MAX_FILES, MAX_TITLE } from "../limits.ts";
import { oneLine } from "../markdown/markup.ts";

type Draft = Pick<ItemSpec, "id" | "title"> & Partial<ItemSpec>;

/** An item within the limits, whoever wrote it. What does not fit in the title or the criteria moves to the detail. */
export function boundedSpec(draft: Draft): ItemSpec {
  const { id, title, criteria = [], dependsOn, after = [], files = [], repo, research, verdictWith } = draft;
  const surplus = criteria.slice(MAX_CRITERIA, MAX_CRITERIA * 4).map((criterion) => `- ${oneLine(criterion)}`);
  const paths = files.map((path) => path.trim().replace(/^\.?\//, "")).filter((path) => path && path.length <= 300);
  const detail = [title.length > MAX_TITLE && title, draft.detail, surplus.join("\n")].filter(Boolean).join("\n\n");
  return {
    id,
    title: clip(title, MAX_TITLE),
    detail: clip(detail, MAX_DETAIL),
    criteria: criteria
      .slice(0, MAX_CRITERIA)
      .map((criterion) => clip(oneLine(criterion), MAX_CRITERION))
      .filter(Boolean),
    dependsOn: [...new Set(dependsOn)],
    after,
    files: [...new Set(paths)].slice(0, MAX_FILES),
    ...(repo && { repo }),
    ...(research && { research }),
    ...(verdictWith && { verdictWith }),
  };
}
