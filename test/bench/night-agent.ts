import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const RUN_USD = 0.5;

/** A stand-in for Claude Code. While the file `limit` is in its folder, it prints that and does nothing. */
export function installNightAgent(dir: string) {
  const script = `#!/bin/sh
cat >/dev/null
if test -e '${dir}/limit'; then cat '${dir}/limit'; exit 1; fi
ends() { printf '{"type": "result", "result": "%s", "total_cost_usd": ${RUN_USD}}\\n' "$1"; exit; }
asks() { grep -q "$1" "$RALPH_DIR/task.md"; }
test "$RALPH_ROLE" = reviewer && ends '{\\"approve\\": true, \\"findings\\": []}'

file=src/$(echo "$RALPH_ITEM" | tr -cs 'a-zA-Z0-9' -)txt
mkdir -p src
if asks 'checks pass'; then for pin in pins/*; do cp "$pin" "uses/\${pin#pins/}"; done
elif asks 'UNCLEAR'; then echo 'In which time zone?' >>"$RALPH_DIR/feedback.md"; echo waiting >"$RALPH_DIR/status.txt"; ends Asked.
elif asks 'IMPOSSIBLE'; then echo "BUG $RALPH_ITERATION" >"$file"
elif asks 'TRICKY' && test "$RALPH_ATTEMPT" = 1; then echo BUG >"$file"
else echo works >"$file"; fi
asks 'TRICKY' && echo '- Run \`make schema\` after changing a table, or the tests use the old one.' >"$RALPH_DIR/lessons.md"
ends '<promise>COMPLETE</promise>'
`;
  mkdirSync(dir);
  writeFileSync(join(dir, "claude"), script, { mode: 0o755 });
}
