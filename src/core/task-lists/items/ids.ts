import { MAX_ITEM_ID } from "../../task/item.ts";

/** The ids that are taken. */
export class Ids extends Set<string> {
  readonly #copies = new Map<string, number>();

  /** Takes a valid id that is like `wanted`. */
  claim(wanted: string): string {
    const stem =
      wanted
        .trim()
        .slice(0, MAX_ITEM_ID)
        .replace(/[^\w.-]+/g, "-")
        .replace(/^[.-]+|[.-]+$/g, "") || "item";
    let [id, copy] = [stem, this.#copies.get(stem) ?? 1];
    // Items are looked up in plain objects too, where `constructor` is always present.
    while (this.has(id) || id in {}) {
      const suffix = `-${++copy}`;
      id = stem.slice(0, MAX_ITEM_ID - suffix.length) + suffix;
    }
    this.#copies.set(stem, copy);
    this.add(id);
    return id;
  }
}
