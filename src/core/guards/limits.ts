/** Files that one iteration may add, change or delete. */
export const MAX_FILES = 1_000;
export const MAX_FILE_BYTES = 10 * 1024 * 1024;
export const MAX_CHANGE_BYTES = 25 * 1024 * 1024;
/** Linux's limits on a path and on one name in it: past them, nobody could check the branch out. */
export const MAX_PATH_BYTES = 4_095;
export const MAX_NAME_BYTES = 255;
export const MAX_FOLDER_DEPTH = 100;
/** Of one pull request's patches. Tests and their settings beyond it are flagged as too large to inspect. */
export const MAX_INSPECTED_CHARACTERS = 5_000_000;
/** Past this many reasons, the rest are only counted. */
export const MAX_REFUSALS = 20;
