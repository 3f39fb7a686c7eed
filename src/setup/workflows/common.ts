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
