import * as z from "zod";
import { Settings } from "./settings.ts";
import { oneOf } from "./spelling.ts";

/** The part of JSON Schema that the settings use. */
export interface Shape {
  type?: string | string[];
  title?: string;
  description?: string;
  default?: unknown;
  enum?: string[];
  anyOf?: Shape[];
  properties?: Record<string, Shape>;
  required?: string[];
  items?: Shape;
  minimum?: number;
  maximum?: number;
}

let shape: Shape | undefined;

/** What may be written in the file, as JSON Schema. */
export const settingsShape = (): Shape =>
  (shape ??= z.toJSONSchema(Settings, { io: "input", target: "draft-7" }) as Shape);

const formsOf = (shape: Shape): Shape[] => shape.anyOf ?? [shape];

export const formOf = (shape: Shape, ...types: string[]): Shape | undefined =>
  formsOf(shape).find(({ type }) => types.includes([type].flat()[0] ?? ""));

export const choicesOf = (shape: Shape): string[] => formsOf(shape).flatMap((form) => form.enum ?? []);

/** Every key below a shape, as a dotted path. */
export function keysBelow(shape: Shape, prefix = ""): { path: string; shape: Shape }[] {
  const { properties = {} } = formOf(shape.items ?? shape, "object") ?? {};
  return Object.entries(properties).flatMap(([key, child]) => [
    { path: prefix + key, shape: child },
    ...keysBelow(child, `${prefix}${key}${child.items ? "[]" : ""}.`),
  ]);
}

/** What a value must be, in words. */
export const expectation = (shape: Shape): string => oneOf(formsOf(shape).flatMap(wordsFor));

function wordsFor({ title, type, enum: choices, minimum, maximum, properties = {}, required }: Shape): string[] {
  if (title) return [title];
  if (choices) return choices.map((choice) => `\`${choice}\``);
  switch (type) {
    case "boolean":
      return ["`true`", "`false`"];
    case "integer":
      return [`a whole number from ${minimum} to ${maximum}`];
    case "number":
      return [`a number above 0 and up to ${maximum}`];
    case "array":
      return ["a list"];
    case "object":
      return [`keys such as \`{ ${(required ?? Object.keys(properties).slice(0, 2)).join(": …, ")}: … }\``];
    default:
      return ["text"];
  }
}
