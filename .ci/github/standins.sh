# shellcheck shell=bash
# Local substitutes for GitHub's expressions, runner, cache and releases, which the CI scripts of the action use.
# shellcheck source=.ci/common.sh
. "$(dirname "${BASH_SOURCE[0]}")/../common.sh"

# The npm packages are installed into a copy of .ci/github, so that the project's tree stays clean.
command -v npm >/dev/null || fail "node and npm are missing; run .ci/install.sh programs"
github=$scratch/github
cp -r "$project/.ci/github" "$github"
(cd "$github" && npm ci --ignore-scripts --prefer-offline --no-audit --no-fund --no-update-notifier --loglevel=error >/dev/null)

# The action gets a cache folder of its own, so that it leaves the user's learnt engines alone. Go's build cache stays shared.
GOCACHE=$(go env GOCACHE)
export GOCACHE XDG_CACHE_HOME=$scratch/user-cache

mkdir "$scratch"/{temp,cache,releases,tripwire}
export RUNNER_TEMP=$scratch/temp RUNNER_OS=Linux RUNNER_ARCH=X64 GITHUB_REPOSITORY=acme/bench
[ "$(uname -m)" = x86_64 ] || RUNNER_ARCH=ARM64
STANDIN_GO=$(go env GOROOT)/bin
export STANDIN_GO STANDIN_CACHE=$scratch/cache STANDIN_ACTION=$project STANDIN_ACTION_REPOSITORY=acme/sweeplint

# Until setup-go has run, a call of go fails and is recorded.
printf '#!/bin/sh\ntouch "%s"\nexit 1\n' "$scratch/go-was-called" >"$scratch/tripwire/go"
chmod +x "$scratch/tripwire/go"
# runner runs the action or a job. Git may read only local folders, so that no step can reach a real source.
# The test repository's .sweeplint.yaml rules out real registries.
runner() { GIT_ALLOW_PROTOCOL=file PATH=$scratch/tripwire:$PATH node "$github/runner.mjs" "$@"; }

# serve_releases serves the files $scratch/releases/TAG/ASSET on loopback, in place of GitHub's releases.
serve_releases() {
  mkfifo "$scratch/address"
  node "$github/releases.mjs" "$scratch/releases" >"$scratch/address" &
  server=$!
  read -r GITHUB_SERVER_URL <"$scratch/address"
  export GITHUB_SERVER_URL no_proxy=127.0.0.1${no_proxy:+,$no_proxy}
}

project_version() { go run -C "$project" -buildvcs=false ./cmd/sweeplint version | cut -d ' ' -f 2; }

# publish_release builds the project's release, and sets the variable release to the release's folder.
publish_release() {
  release=$scratch/releases/v$(project_version)
  bash "$project/scripts/release.sh" "$release" >/dev/null
}

# The action learns and goes online by default, so each test repository must turn off sources and registries, or point them to loopback.
no_sources='sources: {vllm: off, sglang: off, trtllm: off, atom: off, dynamo: off, srt-slurm: off}'
no_registries='registries: {allow: []}'

# demo_pull_request creates pull request 42 with the demo's faults, and changes into a shallow clone of its trial merge.
demo_pull_request() {
  demo_repo
  printf '%s\n' "$no_sources" "$no_registries" >.sweeplint.yaml
  git add .sweeplint.yaml
  git commit -qm 'contact nothing'
  git branch -f main
  cp -r "$project/testdata/flat/head/." .
  git commit -qam faults
  git checkout -q main
  sed -i '1i # A line that the pull request does not have.' configs/nvidia-master.yaml
  git commit -qam 'main moves on'
  git checkout -qb trial
  git merge -q --no-ff --no-edit work
  pull_request_event acme/bench "$(git rev-parse work)"
  GITHUB_SHA=$(git rev-parse HEAD)
  export GITHUB_SHA GITHUB_ACTIONS=true GITHUB_EVENT_NAME=pull_request GITHUB_BASE_REF=main GITHUB_STEP_SUMMARY=$scratch/summary.md
  git clone -q --depth 2 "file://$PWD" "$scratch/two"
  cd "$scratch/two" || exit
}

# pull_request_event REPOSITORY COMMIT writes the event of a pull request with the given head, and with two labels that exclude each other.
pull_request_event() {
  export GITHUB_EVENT_PATH=$scratch/event.json
  cat >"$GITHUB_EVENT_PATH" <<JSON
{"pull_request": {"number": 42, "state": "open", "labels": [{"name": "full-sweep-enabled"}, {"name": "full-sweep-fail-fast"}],
  "base": {"ref": "main", "sha": "$(git -C "$scratch/repo" rev-parse main~1)", "repo": {"full_name": "acme/bench"}},
  "head": {"sha": "$2", "repo": {"full_name": "$1"}}}}
JSON
}

# finding matches the annotation for a fault in the pull request of demo_pull_request.
# shellcheck disable=SC2034 # the scripts that source this file use the variable
finding='^::error file=configs/nvidia-master.yaml,line=17,.*title=image-spelling::'

# used ACTION... fails unless the last run used exactly the given actions, and called go only after setup-go.
used() {
  local actions
  actions=$(sed -n 's,^uses actions/,,p' "$scratch/output" | xargs)
  [ "$actions" = "$*" ] || fail "the run used '$actions', want '$*'"
  [ ! -e "$scratch/go-was-called" ] || fail "the run called go"
}

# cache_binary puts the sweeplint under test into the action's cache, so that the action builds nothing.
cache_binary() {
  GITHUB_PATH=/dev/null GITHUB_OUTPUT=$scratch/outputs bash "$project/scripts/action-download.sh"
  local key
  key=$(sed -n 's/^key=//p' "$scratch/outputs")
  tar -c -C "$(dirname "$(command -v sweeplint)")" sweeplint | gzip -1 >"$STANDIN_CACHE/$key.tgz"
}
