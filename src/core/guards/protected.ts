import { anywhere, matcherOf } from "./globs.ts";
import { canonical } from "./paths.ts";

/** Files that decide who may do what, or that make an agent or Git run something. One row for each kind. */
const PROTECTED: [what: string, globs: string][] = [
  ["it holds workflows and Ralph's settings", "/.github"],
  ["it says who must review", "CODEOWNERS"],
  [
    "it configures an agent",
    ".claude .claude.json .codex .gemini .copilot .opencode opencode.json opencode.jsonc .cursor .aider.conf.yml " +
      "**/.kiro/settings **/.kiro/hooks **/.kiro/agents",
  ],
  ["it configures MCP servers", ".mcp.json mcp.json mcp-config.json mcp_config.json"],
  [
    "it sets up Git hooks",
    ".husky .githooks .pre-commit-config.yaml .pre-commit-config.yml lefthook.yml lefthook.yaml .lefthook.yml .lefthook",
  ],
  ["it says where submodules come from", "/.gitmodules"],
];

const BUILT_IN = PROTECTED.map(([what, globs]) => ({ what, matches: matcherOf(globs.split(" ").map(anywhere)) }));

/** Says why a path is protected, if it is. `unprotect` wins over both the built-in list and `protect`. */
export function protectionOf(rules: { protect: string[]; unprotect: string[] }): (path: string) => string | undefined {
  const rows = [...BUILT_IN, { what: "`protect` lists it", matches: matcherOf(rules.protect.map(anywhere)) }];
  const released = matcherOf(rules.unprotect);
  return (path) => {
    const spellings = [...new Set([path, canonical(path)])];
    return released(path) ? undefined : rows.find((row) => spellings.some(row.matches))?.what;
  };
}
