#!/usr/bin/env bash
# The action's steps for the input learn.
#   action-learn.sh locate   outputs the folder of the learnt engines, and the prefix of its cache keys
#   action-learn.sh learn    learns what the change needs, and outputs the cache key of the folder, unless the folder is empty
set -euo pipefail
# shellcheck source=scripts/action-lib.sh
. "$(dirname "$0")/action-lib.sh"

folder=${XDG_CACHE_HOME:-$HOME/.cache}/sweeplint/learnt
[ "$RUNNER_OS" != macOS ] || folder=$HOME/Library/Caches/sweeplint/learnt
# Another version of sweeplint may read an engine's source differently, so each binary has a cache of its own.
prefix=sweeplint-learnt-$(checksum <"$(command -v "$INPUT_BINARY")" | cut -c 1-16)-

if [ "$1" = locate ]; then
  mkdir -p "$folder"
  printf 'folder=%s\nprefix=%s\n' "$folder" "$prefix" >>"$GITHUB_OUTPUT"
  exit
fi

# Old files are deleted, since each cache entry starts from the previous entry and would otherwise grow for ever.
find "$folder" -type f -mtime +60 -delete

args=(learn)
pass_inputs online config config-from base head directory
errors=$RUNNER_TEMP/sweeplint-learn-errors
status=0
# The output of learn quotes image names and servers' messages, which GitHub must not interpret as workflow commands.
token=$(head -c 32 /dev/urandom | checksum)
echo "::stop-commands::$token"
"$INPUT_BINARY" "${args[@]}" 2>"$errors" || status=$?
cat "$errors"
echo "::$token::"
if [ "$status" != 0 ]; then
  reasons=$(head -n 10 "$errors" | tr -d '\r' | sed 's/%/%25/g; s/^sweeplint: //' | awk '{ printf "%%0A%s", $0 }')
  echo "::warning title=unchecked::Not everything could be learnt, so the arguments of some jobs may go unchecked.$reasons"
fi

content=$(cd "$folder" && find . -type f -exec cksum {} + | sort)
[ -z "$content" ] || echo "key=$prefix$(checksum <<<"$content")" >>"$GITHUB_OUTPUT"
