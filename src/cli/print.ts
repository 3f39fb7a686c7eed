/** An Actions runner obeys `##[` anywhere in a line, and a terminal obeys C1 controls, so those are escaped too. */
export function printJson(value: unknown): void {
  const escape = (sign: string) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`;
  console.log(JSON.stringify(value).replace(/#(?=(?:vso)?\[)|[\x7f-\x9f]/g, escape));
}
