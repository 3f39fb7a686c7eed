/** One pattern from several, so that each can have a line and a comment of its own. */
export const anyOf = (patterns: RegExp[], flags = ""): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join("|"), flags);

/** Matches a path that ends in one of these names, in any letter case. */
export const named = (...names: string[]): RegExp => new RegExp(`(?:^|/)(?:${names.join("|")})$`, "i");
