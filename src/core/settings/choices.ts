import * as z from "zod";
import { Preset } from "../agents/presets.ts";
import type { Settings } from "./settings.ts";

/** What a task's text chose for itself, or else what is wrong with its choice. */
export const Choices = z.object({
  preset: Preset.optional(),
  model: z.string().optional(),
  problem: z.string().optional(),
});
export type Choices = z.infer<typeof Choices>;

/** The repository's settings, with a task's own choices on top. Those only ever pick models. */
export function withChoices(settings: Settings, { preset, model }: Choices = {}): Settings {
  if (!preset && !model) return settings;
  const { agent, roles } = settings;
  const isCommand = typeof (roles.builder?.agent ?? agent) !== "string";
  return {
    ...settings,
    preset: preset ?? settings.preset,
    // The settings' own ladder would win over the preset, which has no models for a command.
    models: model ? [model] : isCommand ? settings.models : undefined,
    roles: model ? { ...roles, builder: { ...roles.builder, model } } : roles,
  };
}
