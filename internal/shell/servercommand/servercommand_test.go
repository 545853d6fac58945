package servercommand_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/shell"
	"github.com/sweeplint/sweeplint/internal/shell/servercommand"
)

// found writes each command as its engine and arguments, and checks that each argument is located at its name.
func found(t *testing.T, text string) string {
	parsed := shell.Parse(text)
	if parsed.Syntax == nil {
		return "unparsed"
	}
	var words []string
	for _, command := range servercommand.Find(parsed.Syntax, text) {
		words = append(words, command.Engine+":")
		for _, a := range slices.Concat(command.Arguments, command.Exported) {
			words = append(words, strings.Join(append([]string{a.String()}, a.Values...), "="))
			if at := text[a.At.Start:a.At.End]; !strings.HasSuffix(a.String(), at) {
				t.Errorf("%s is located at %q", a, at)
			}
		}
	}
	return strings.Join(words, " ")
}

var cases = map[string]string{
	`vllm serve "$M" --a 1 --b=x "--c" -tp $TP --d -1 --$NAME > log &`:                      "vllm: --a=1 --b=x --c -tp --d=-1",
	"python3 -m sglang.launch_server \\\n --a '{\"k\": 1}' \\\n --b \"x\\\"y\" --c=$V":      `sglang: --a={"k": 1} --b=x"y --c`,
	"pip install --quiet x\nrouter --policy a\nmpirun -n 1 /bin/trtllm-serve m --tp_size 2": "trtllm: --tp_size=2",
	"A=(--a)\nif x; then A+=(--b 1); else A=(--c); fi\nsglang serve \"${A[@]}\"\nA=(--d)":   "sglang: --a --b=1 --c",
	"A=--a\nA=\"--b 1 \\\n  --c\"\nA=\"$A --d '{\\\"x\\\": -y}'\"\nvllm serve $A":           "vllm: --b=1 --c --d",
	"C=(\n  vllm serve m # --no\n  --a\n)\nC+=(--b)\nexport V=1\n\"${C[@]}\"":               "vllm: --a --b V",
	"C=\"python -m atom.entrypoints.openai_server --a | tee --append\"\neval $C":            "atom: --a",
	`bash -c "vllm serve m --a"`:                                                     "vllm: --a",
	`vllm serve m ${X:+--a "$X"} --b`:                                                "vllm: --a --b",
	"A=1\nexport B=1\nC=1\nexport C\nD=1 env E=1 vllm serve\nexport F=1":             "vllm: D E B C",
	"run() { vllm serve $A; }\nA=--a\nrun":                                           "vllm: --a",
	"A=$B\nB=$A\nvllm serve $A $B":                                                   "vllm:",
	"echo vllm serve --a\npkill -f vllm serve\ntrtllm-serve disaggregated -c x":      "",
	"vllm serve --help | grep -q -- --new && A=--new\nvllm serve $A --old":           "vllm: --old",
	"cat > c.yaml <<E\na: 1\nb: false\nc:\n  d: $X\nE\nvllm serve --config ./c.yaml": "vllm: --config=./c.yaml --a --c --c.d",
	"cat > $F <<E\na:\n  b: |\n    c: 1\n  l:\n  - d: 1\nE\ncat >> \"${F}\" <<E\n  e: 1\nE\ncat > G <<E\nz: 1\nE\ntrtllm-serve --extra_llm_api_options=$F": "trtllm: --extra_llm_api_options a a.b a.l a.e",
}

func TestFind(t *testing.T) {
	for text, want := range cases {
		if got := found(t, text); got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func FuzzFind(f *testing.F) {
	for text := range cases {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if parsed := shell.Parse(text); parsed.Syntax != nil {
			for _, command := range servercommand.Find(parsed.Syntax, text) {
				for _, a := range command.Arguments {
					if a.String() == "" {
						t.Errorf("an argument of %q has no name", text)
					}
				}
			}
		}
	})
}

func TestChangesEngine(t *testing.T) {
	for text, want := range map[string]bool{
		"pip install -U \\\n vllm==0.2":                                          true,
		"uv pip install git+https://example.com/fork/vllm.git@fix":               true,
		"pip install ./vllm-0.2-py3.whl":                                         true,
		"git apply fix.diff":                                                     true,
		"cd /usr/lib/site-packages/vllm && patch -p1 < fix.diff":                 true,
		"F=/lib/dist-packages/vllm/envs.py\nsed -i s/a/b/ $F":                    true,
		"cp mine.py $SITE/vllm/envs.py":                                          true,
		"import vllm\np = Path(vllm.__file__).parent / 'a'\np.write_text(x)":     true,
		"git clone https://example.com/fork/vllm\ncd vllm\npip install -e .":     true,
		"pip install vllm-router==0.1 transformers":                              false,
		"# git apply fix.diff\nvllm serve m":                                     false,
		"cd /usr/lib/site-packages/aiter && git apply fix.diff":                  false,
		"sed -i s/a/b/ /lib/site-packages/transformers/a.py\nvllm serve m > log": false,
		"rm -rf ~/.cache/vllm\nsed -i s/a/b/ config.json":                        false,
	} {
		if servercommand.ChangesEngine(text, "vllm") != want {
			t.Errorf("%q: want %t", text, want)
		}
	}
}
