#!/usr/bin/env bash
# Tests that parallel.sh runs steps concurrently, keeps their logs apart, and fails if any step fails.
set -euo pipefail
# shellcheck source=.ci/common.sh
. "$(dirname "$0")/common.sh"

cd "$scratch"
mkfifo pipe
cat >steps.sh <<'STEPS'
set -e
case $2 in
# The steps speak and listen end only if both run at the same time.
speak) echo speak 1; timeout 60 sh -c 'echo hello >pipe'; echo speak 2 ;;
listen) echo listen 1; timeout 60 cat pipe >/dev/null; echo listen 2 ;;
breaks) echo the reason >&2; exit 255 ;;
skips) echo SKIPPED: no corpus ;;
killed) kill -KILL $$ ;;
esac
STEPS
parallel() { CI_JOBS=$1 bash "$project/.ci/parallel.sh" steps.sh "${@:2}"; }
on_one_line() { "$@" | tr '\n' '|'; }

expect 0 '^ok +listen ' parallel 2 speak listen
expect 0 'speak 1\|speak 2\|' on_one_line parallel 2 speak listen
expect 1 'FAILED breaks [^|]*\|the reason\|.*results\|FAILED breaks [^|]*\|ok +later ' on_one_line parallel 1 breaks later
expect 1 '^FAILED killed ' parallel 2 killed later
expect 0 '^ok +skips .* SKIPPED: no corpus' parallel 1 skips
expect 2 'no step is called nonsense' bash "$project/.ci/run" nonsense
