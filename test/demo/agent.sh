# The demo's agent. It is no model: it makes the same few edits every time, and calls each of them complete.
edit() { sed "$1" slug.mjs >slug.new && mv slug.new slug.mjs; }
prompt=$(cat)
echo '{"costUsd": 0}' >"$RALPH_DIR/usage.json"

if [ "$RALPH_ROLE" = reviewer ]; then
  echo '{"approve": true, "findings": []}'
  exit
fi

if echo "$prompt" | grep -q "what does NFD do"; then
  echo 'It splits "è" into "e" and an accent, which is then dropped.'
elif grep -q accent "$RALPH_DIR/task.md"; then
  printf '%s\n\n%s\n' "Keep accented letters in slugs" \
    'The slug of "Crème brûlée" is now `creme-brulee`.' >"$RALPH_DIR/pr.md"
  if grep -q "cr-me" "$RALPH_DIR/feedback.md"; then
    edit 's|.replace(/é/g, "e")|.normalize("NFD").replace(/\\p{Mark}/gu, "")|'
  else
    edit 's|.toLowerCase()|&.replace(/é/g, "e")|'
    echo 'test("accents are dropped", () => assert.equal(slug("Crème brûlée"), "creme-brulee"));' >>slug.test.mjs
  fi
else
  # No edit can do this task and keep the published links working.
  case "$RALPH_ATTEMPT" in
    1) edit 's|g, "-")|g, "_")|' ;;
    2) edit 's#/^-|-\$/#/^_|_$/#' ;;
    *) edit 's#/^_|_\$/#/^_+|_+$/#' ;;
  esac
fi
echo "<promise>COMPLETE</promise>"
