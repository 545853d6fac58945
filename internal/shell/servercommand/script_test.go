package servercommand_test

import "testing"

// scripts are shell scripts, each with its commands as found writes them.
type scripts map[string]string

func (s scripts) check(t *testing.T) {
	t.Helper()
	for text, want := range s {
		if got := found(t, text); got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestOnlyACommandThatStartsAServerCounts(t *testing.T) {
	scripts{
		"trtllm-serve":                           "trtllm:",
		"trtllm-serve disaggregated":             "",
		"vllm serve disaggregated --a":           "vllm: --a",
		"vllm serve -h":                          "",
		"vllm serve --help=all":                  "",
		"vllm bench --a":                         "",
		"exec vllm serve --a":                    "vllm: --a",
		"vllm serve --a\nsglang serve --b":       "vllm: --a sglang: --b",
		"vllm serve /models/trtllm-serve --a":    "vllm: --a",
		"python -m dynamo.sglang --a":            "sglang: --a",
		`eval "vllm serve --a"`:                  "vllm: --a",
		`eval vllm serve --a`:                    "vllm: --a",
		`srun -N 1 bash -lc 'vllm serve --a' sh`: "vllm: --a",
		`V=1 sh -c "vllm serve --a"`:             "vllm: --a V",
		`log "vllm serve --a"`:                   "",
		`vllm serve -c`:                          "vllm: -c",
	}.check(t)
}

func TestAVariableHoldsWhatMayHaveBeenAssigned(t *testing.T) {
	scripts{
		"A=--a\nA=--b\nvllm serve $A":                      "vllm: --b",
		"A=--a\nA=\nvllm serve $A":                         "vllm:",
		"A=--a\nx && A=--b\nvllm serve $A":                 "vllm: --a --b",
		"A=--a\nA+=' --b'\nvllm serve $A":                  "vllm: --a --b",
		"A=--a\nA=--b x\nvllm serve $A":                    "vllm: --a",
		"A=(--a)\nA[1]=--b\nvllm serve ${A[@]}":            "vllm: --a --b",
		"A=([0]= [1]=--a)\nvllm serve ${A[@]}":             "vllm: --a",
		"A=--a\ndeclare A=--b\nvllm serve $A":              "vllm: --b",
		"A=--a\nreadonly A\nvllm serve $A":                 "vllm: --a",
		"A=--a\nB=$A\nA=--b\nvllm serve $B":                "vllm: --a",
		"A=--a\nvllm serve $A $A":                          "vllm: --a",
		"A=--a\nB=$A\nA=--b\nvllm serve $B $A":             "vllm: --a --b",
		"A=--a\nA=\"$A --b\"\nvllm serve $A":               "vllm: --a --b",
		"A=--a\nf() { vllm serve $A; }\nA=--b":             "vllm: --a --b",
		"f() { x; }\nvllm serve $A\nA=--a\ng() { x; }":     "vllm:",
		"C+=(--a)\nC=(vllm serve)\nC+=(--b)\nC=(else --c)": "vllm: --b",
	}.check(t)
}

func TestTheEnvironmentHasWhatIsExportedInTime(t *testing.T) {
	scripts{
		"declare -x A=1\ndeclare -r B=1\nlocal C=1\nvllm serve": "vllm: A",
		"export -n A\nexport -p B\nvllm serve":                  "vllm: B",
		"env -u A B=1 --chdir=/ vllm serve C=1":                 "vllm: B",
		"f() { vllm serve; }\nexport A=1":                       "vllm: A",
		"vllm serve\nf() { export A=1; }\nexport B=1":           "vllm: A",
	}.check(t)
}

func TestAFlagThatTheScriptProbesForIsLeftOut(t *testing.T) {
	scripts{
		"H=$(x --help)\n[[ $H == *new* ]] && A=--new\nvllm serve $A --old": "vllm: --old",
		"grep -q new log\nvllm serve --new":                                "vllm: --new",
		"x --help\necho new\nvllm serve --new":                             "vllm: --new",
	}.check(t)
}
