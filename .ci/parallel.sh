#!/usr/bin/env bash
# parallel.sh SCRIPT STEP... runs "SCRIPT --step STEP" for each step, CI_JOBS at a time, starting them in order.
# Each log is printed in one piece when its step ends. A failure stops no other step, and the last lines list all results.
set -euo pipefail

if [ "$1" = --one ]; then
  results=$2 script=$3 name=$4 outcome=ok
  bash "$script" --step "$name" >"$results/$name.log" 2>&1 </dev/null || outcome=FAILED
  # If a step's log starts with SKIPPED, the list of results repeats that line.
  skipped=$(sed -n '1s/^SKIPPED/ SKIPPED/p' "$results/$name.log")
  printf '%-6s %s (%d s)%s\n' "$outcome" "$name" "$SECONDS" "$skipped" >"$results/$name"
  until mkdir "$results/.printing" 2>/dev/null; do sleep 0.1; done
  trap 'rmdir "$results/.printing"' EXIT
  printf '\n==== %s\n' "$(cat "$results/$name")"
  cat "$results/$name.log"
  exit
fi

script=$1
shift
results=$(mktemp -d)
trap 'rm -rf "$results"' EXIT
status=0
printf '%s\n' "$@" | xargs -n 1 -P "${CI_JOBS:-$(getconf _NPROCESSORS_ONLN)}" bash "$0" --one "$results" "$script" || status=1

printf '\n==== results\n'
for name; do
  [ -f "$results/$name" ] || echo "FAILED $name (it did not finish)" >"$results/$name"
  cat "$results/$name"
  grep -q '^ok ' "$results/$name" || status=1
done
exit "$status"
