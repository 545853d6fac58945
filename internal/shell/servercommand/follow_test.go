package servercommand_test

import (
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/shell"
	"github.com/sweeplint/sweeplint/internal/shell/servercommand"
)

// followed writes each command's flags, with ? after a conditional flag and ! before a word that is not followed.
func followed(text string) string {
	var commands []string
	for _, command := range servercommand.Find(shell.Parse(text).Syntax, text) {
		var words []string
		for _, a := range command.Arguments {
			words = append(words, a.Name+map[bool]string{true: "?"}[a.Conditional])
		}
		for _, at := range command.Unfollowed {
			words = append(words, "!"+text[at.Start:at.End])
		}
		commands = append(commands, strings.Join(words, " "))
	}
	return strings.Join(commands, "; ")
}

func checkFollowed(t *testing.T, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		if got := followed(text); got != want {
			t.Errorf("%s:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestACommandIsFollowedToWhereItRuns(t *testing.T) {
	checkFollowed(t, map[string]string{
		`S=(vllm serve m --a); "${S[@]}" --b &`:                                    "--a --b",
		`S="vllm serve m --a"; echo "$S" --no; nohup $S --b; $S --c`:               "--a --b; --a --c",
		`S=(vllm serve m); T=(numactl "${S[@]}" --a); T+=(--b); "${T[@]}" --c`:     "--a --b --c",
		`S=(vllm serve m --a); S=("${S[@]}" --b); "${S[@]}"`:                       "--a --b",
		`up() { local p=$1; shift; vllm serve m --a "$@"; }; up 1 --b; up 2 --c 3`: "--a --b; --a --c",
		`up() { A=(--a "${@:2}"); sglang serve "${A[@]}"; }; B=--b; up x $B`:       "--a --b",
	})
}

func TestAFlagInABranchIsConditional(t *testing.T) {
	checkFollowed(t, map[string]string{
		`A=(--a); if x; then A+=(--b); fi; A+=(--c); vllm serve "${A[@]}"`:       "--a --b? --c",
		`A=--a; x && A=--b; vllm serve $A`:                                       "--a? --b?",
		`case $X in a) A=--a;; *) A=--b;; esac; vllm serve $A --c`:               "--a? --b? --c",
		`if x; then A=--a; vllm serve $A; else vllm serve $A ${B:+--b}; fi`:      "--a; --a? --b?",
		`S=(vllm serve --a); for i in 1 2; do S+=(--b); done; S+=(--c); ${S[@]}`: "--a --b? --c",
	})
}

func TestWhatCannotBeFollowedIsNamed(t *testing.T) {
	checkFollowed(t, map[string]string{
		`vllm serve $MODEL --tp $TP --n "$A" "$B" --len $((N + 1)) --p $(port)`: "--tp --n --len --p",
		`N=$TP; L="--len $LEN"; vllm serve m --tp $N $L`:                        "--tp --len",
		`vllm serve m --a $EXTRA_ARGS`:                                          "--a !$EXTRA_ARGS",
		`vllm serve m --a 1 $MORE $(flags) --$NAME`:                             "--a !$MORE !$(flags) !--$NAME",
		`vllm serve m "${FROM_A_LIBRARY[@]}" "$@"`:                              `!"${FROM_A_LIBRARY[@]}" !"$@"`,
		`up() { while getopts x o; do :; done; vllm serve m "$@"; }; up -x`:     `!"$@"`,
	})
}
