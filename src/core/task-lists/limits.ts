export const MAX_LIST_CHARACTERS = 500_000;
/** The Markdown parser's time goes by lines and bullets more than by characters, and grows with their depth. */
export const MAX_LIST_LINES = 10_000;
export const MAX_LIST_BULLETS = 4000;
export const MAX_NESTING = 12;
export const MAX_JSON_DEPTH = 40;
/** As `parsingEffort` counts it, for all the texts of a list together. */
export const MAX_PARSING_EFFORT = 1_500_000;
/** A range counts once, and what a group names counts for each of its items. */
export const MAX_REFERENCES = 20_000;
/** Finished and optional ones included. */
export const MAX_LIST_TASKS = 2000;
/** Of the spec's other files together. */
export const MAX_CONTEXT_CHARACTERS = 400_000;
export const MAX_TITLE = 200;
export const MAX_DETAIL = 20_000;
export const MAX_CRITERIA = 50;
export const MAX_CRITERION = 1000;
export const MAX_FILES = 50;
