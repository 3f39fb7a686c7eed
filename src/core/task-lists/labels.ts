/** `2`, `2.1`, `2.1a`, `T012` or `US-003`. */
export const LABEL = String.raw`(?:T\d{1,5}[a-z]?(?:\.\d{1,3}){0,3}|[A-Z]{1,8}-\d{1,5}[a-z]?(?:\.\d{1,3}){0,3}|\d{1,4}(?:\.\d{1,3}){0,5}[a-z]?)`;

const LEADING = new RegExp(
  String.raw`^(\*\*|__)?\[?((?:[Tt]ask|TASK) )?(${LABEL})([\].:)]{0,2})(\*\*|__)?(:?)(?:\s+[-–—:](?=\s))?(?:\s+|$)`,
);

/** Splits a task's own number from its title. A bare number, as in "3 retries", is one of the words. */
export function splitLabel(text: string): { label?: string; rest: string } {
  const [whole, opened = "", word, label = "", stop, closed, colon] = LEADING.exec(text) ?? [];
  if (whole === undefined || (/^\d+[a-z]?$/.test(label) && !word && !stop && !closed && !colon)) return { rest: text };
  return { label, rest: (closed ? "" : opened) + text.slice(whole.length) };
}

/** One spelling for the ways in which people refer to a label: `T007` and `t7` are the same. */
export const labelKey = (label: string): string =>
  label
    .trim()
    .toLowerCase()
    .replace(/(?<!\d)0+(?=\d)/g, "");
