# shellcheck shell=bash
# The helpers of the CI scripts. Each script gets a scratch folder of its own, and a git configuration apart from the user's.

project=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools=${XDG_CACHE_HOME:-$HOME/.cache}/sweeplint-ci
scratch=$(mktemp -d)
server=
# The scratch folder is made writable before it is removed, since pre-commit may leave read-only Go modules there.
trap '[ -z "$server" ] || kill "$server"; chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT

unset "${!GIT@}" "${!PRE_COMMIT@}"
export PATH="$tools:$PATH" GIT_CONFIG_GLOBAL=$scratch/gitconfig
git config --global user.name ci
git config --global user.email ci@example.com
git config --global safe.directory '*'

step() { printf '\n== %s\n' "$1"; }

fail() {
  echo "FAIL: $1" >&2
  exit 1
}

# expect STATUS PATTERN COMMAND... runs a command, and fails unless its exit status is STATUS and its output matches PATTERN.
expect() {
  local want=$1 pattern=$2 status=0
  shift 2
  "$@" >"$scratch/output" 2>&1 || status=$?
  if [ "$status" != "$want" ] || ! grep -qE -- "$pattern" "$scratch/output"; then
    cat "$scratch/output" >&2
    fail "$*: status $status, want $want and output with /$pattern/"
  fi
  echo "ok: $*"
}

# demo_repo [TREE] changes into a new repository with testdata/TREE/base on main, and the branch work checked out.
# shellcheck disable=SC2120 # most callers pass no argument
demo_repo() {
  cp -r "$project/testdata/${1:-flat}/base" "$scratch/repo"
  cd "$scratch/repo" || exit
  git init -qb main
  git add .
  git commit -qm base
  git checkout -qb work
}

# append_entry NUMBER TEXT adds an entry to the changelog.
append_entry() {
  printf '\n- config-keys: [demo-fp8-h200-vllm]\n  description: [%s]\n  pr-link: https://github.com/acme/bench/pull/%s\n' "$2" "$1" >>perf-changelog.yaml
}
