import { fileURLToPath } from "node:url";

/** The checkout whose `action.yml` and `dist/` the sandbox runs. */
export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
