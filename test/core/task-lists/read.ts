import { readList } from "../../../src/core/task-lists/list.ts";

export const lines = (...all: string[]) => `${all.join("\n")}\n`;

export function listOf(text: string, path = "tasks.md") {
  const list = readList(path, text);
  if ("problem" in list) throw new Error(list.problem);
  return list;
}

export const itemsOf = (...all: string[]) => listOf(lines(...all)).items;

/** One field of each item, by id. */
export function column<Item extends { id: string }>(items: Item[], field: keyof Item) {
  return Object.fromEntries(items.map((item) => [item.id, item[field]]));
}
