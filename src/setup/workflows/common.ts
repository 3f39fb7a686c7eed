import { stringify } from "yaml";

export const WORKER_FILE = ".github/workflows/ralph.yml";
export const CONTROL_FILE = ".github/workflows/ralph-control.yml";
export const TIMER_FILE = ".github/workflows/ralph-timer.yml";
/** Where the Action is copied when the workflows name no published one. */
export const ACTION_FOLDER = ".github/actions/ralph";

export const NO_ENVIRONMENT = "# The secrets are the repository's, since not every GitHub plan has environments.";

export interface Common {
  /** What follows `uses:`: `OWNER/REPO@REF`, or `./` and a folder. */
  action: string;
  runner?: string | string[];
}

export const indent = (text: string, spaces: number): string => text.replace(/^(?=.)/gm, " ".repeat(spaces));
const scalar = (text: string): string =>
  /^[a-z][\w.-]*$/i.test(text) && !/^(true|false|null)$/i.test(text) ? text : JSON.stringify(text);
export const flow = (value: string | string[]): string =>
  Array.isArray(value) ? `[${value.map(scalar).join(", ")}]` : scalar(value);

/** Each form means the same to GitHub. actionlint takes a port only as text. */
function tidy(_key: string, value: unknown): unknown {
  if (value === "true" || value === "false") return value === "true";
  return typeof value === "string" ? value.replace(/(services\.[\w-]+\.ports)\[(\d+)\]/g, "$1['$2']") : value;
}

/** Keys as YAML, less those that are empty. */
export function entries(values: object, spaces: number): string {
  const present = Object.entries(values).filter(([, value]) => value !== undefined && JSON.stringify(value) !== "{}");
  return present.length > 0 ? indent(stringify(Object.fromEntries(present), tidy, { lineWidth: 0 }), spaces) : "";
}
