export const MAX_LIST_CHARACTERS = 500_000;
/** The Markdown parser's time grows faster than the number of lines and bullets, and than their depth. */
export const MAX_LIST_LINES = 10_000;
export const MAX_LIST_BULLETS = 4000;
export const MAX_NESTING = 12;
/** Finished and optional ones included. */
export const MAX_LIST_TASKS = 2000;
/** Of the spec's other files together. */
export const MAX_CONTEXT_CHARACTERS = 400_000;
export const MAX_TITLE = 200;
export const MAX_DETAIL = 20_000;
export const MAX_CRITERIA = 50;
export const MAX_CRITERION = 1000;
export const MAX_FILES = 50;
