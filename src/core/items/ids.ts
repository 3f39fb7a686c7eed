import { MAX_ITEM_ID } from "../model/item.ts";

/** Makes a valid id that is like `wanted`, and adds it to `taken`. */
export function claimId(wanted: string, taken: Set<string>): string {
  const stem =
    wanted
      .trim()
      .slice(0, MAX_ITEM_ID)
      .replace(/[^\w.-]+/g, "-")
      .replace(/^[.-]+|[.-]+$/g, "") || "item";
  let id = stem;
  // Items are looked up in plain objects too, where `constructor` is always present.
  for (let copy = 2; taken.has(id) || id in {}; copy++)
    id = `${stem.slice(0, MAX_ITEM_ID - `-${copy}`.length)}-${copy}`;
  taken.add(id);
  return id;
}
