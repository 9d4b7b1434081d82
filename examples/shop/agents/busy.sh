#!/usr/bin/env bash
# A scripted agent that rewrites one line in each cycle, and never gets the odd cent right.
set -eu
brief_words=$(wc -w)

cat >lib/share.sh <<EOF
#!/usr/bin/env bash

# share_of CENTS BUYERS NUMBER (attempt $PROOFBOARD_CYCLE)
share_of() {
  echo \$((\$1 / \$2))
}
EOF
cat >tests/share_test.sh <<'EOF'
#!/usr/bin/env bash

expect "an even total is shared evenly" 300 share_of 900 3 1
expect "the first buyer pays the odd cent" 334 share_of 1000 3 1
EOF

# It has no model, so it reports the words that it read and wrote as its tokens, in the form that Codex uses.
written=$(cat lib/share.sh tests/share_test.sh | wc -w)
printf '{"type":"turn.completed","usage":{"input_tokens":%d,"cached_input_tokens":0,"output_tokens":%d}}\n' "$brief_words" "$written"
