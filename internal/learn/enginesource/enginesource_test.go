package enginesource_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/enginesource"
	"github.com/sweeplint/sweeplint/internal/learn/enginesource/sourcetest"
	"github.com/sweeplint/sweeplint/internal/support/textdiff"
)

func read(name string, files map[string]string) (*engine.Vocabulary, error) {
	return enginesource.Read(name, func(yield func(string, []byte) bool) {
		for path, text := range files {
			if enginesource.Wants(path) && !yield(path, []byte(text)) {
				return
			}
		}
	})
}

// describe writes a line for each thing that a vocabulary holds.
func describe(v *engine.Vocabulary) string {
	lines := []string{fmt.Sprintf("abbreviations=%t underscores=%t dotted=%t stems=%v renamed=%v config=%s", v.Abbreviations, v.Underscores, v.DottedKeys, v.VariableStems, v.RenamedPrefixes, v.Config)}
	addFlags := func(prefix string, flags []engine.Flag) {
		for _, f := range flags {
			line := fmt.Sprintf("%s%s %s takes=%s choices=%v default=%s use=%s section=%s %q", prefix, strings.Join(f.Names, ","), f.Status, f.Takes, f.Choices, f.Default, f.Replacement, f.Section, f.Help)
			for i, on := range []bool{f.Alias, f.AnyCase, f.Extensible, f.Frontend, f.JSON} {
				if on {
					line += " " + []string{"alias", "any-case", "extensible", "frontend", "json"}[i]
				}
			}
			lines = append(lines, line)
		}
	}
	addFlags("", v.Flags)
	for _, name := range slices.Sorted(maps.Keys(v.Workers)) {
		w := v.Workers[name]
		lines = append(lines, fmt.Sprintf("%s: abbreviations=%t choices=%v conflicts=%v", name, w.Abbreviations, w.Choices, w.Conflicts))
		addFlags(name+": ", w.Flags)
	}
	for _, name := range slices.Sorted(maps.Keys(v.Sections)) {
		for _, k := range v.Sections[name].Keys {
			lines = append(lines, fmt.Sprintf("%s closed=%t: %s %s choices=%v default=%s section=%s", name, v.Sections[name].Closed, strings.Join(k.Names, ","), k.Status, k.Choices, k.Default, k.Section))
		}
	}
	for _, variable := range v.Variables {
		lines = append(lines, fmt.Sprintf("%s %s use=%s alias=%t", variable.Name, variable.Status, variable.Replacement, variable.Alias))
	}
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, "filler") })
	text := strings.NewReplacer(" choices=[]", "", " default= use= section=", "", " use= section= ", " ").Replace(strings.ReplaceAll(strings.Join(lines, "\n"), ` ""`, " "))
	return strings.NewReplacer(" \n", "\n", "  ", " ").Replace(text + "\n")
}

func TestReaders(t *testing.T) {
	for _, name := range enginesource.Names() {
		v, err := read(name, sourcetest.Files(name))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		want, _ := os.ReadFile("testdata/" + name + ".txt") // a missing file shows as a difference
		if got := describe(v); got != string(want) {
			t.Errorf("%s (- wanted, + got):\n%s", name, textdiff.Patch(name, string(want), got, false))
		}
	}
}

func TestTooLittleIsNotTrusted(t *testing.T) {
	for _, name := range enginesource.Names() {
		files := sourcetest.Files(name)
		maps.DeleteFunc(files, func(_, text string) bool {
			return strings.Contains(text, "filler") || strings.Contains(text, "--own")
		})
		if _, err := read(name, files); !errors.Is(err, enginesource.ErrTooLittle) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	// Without its front end, every script's --port would be refused.
	files := sourcetest.Files("vllm")
	delete(files, "vllm/entrypoints/launchers/cli_args.py")
	if _, err := read("vllm", files); !errors.Is(err, enginesource.ErrTooLittle) {
		t.Errorf("without a front end: got %v", err)
	}
}

func TestOneDefinitionTooFewIsReported(t *testing.T) {
	for _, test := range []struct{ name, path, want string }{
		{"atom", "atom/model_engine/filler.py", "14 flags, where over 15 are usual"},
		{"dynamo", "components/dynamo/trtllm/filler.py", "0 workers, where over 1 are usual"},
		{"sglang", "python/sglang/srt/arg_groups/filler.py", "99 flags, where over 100 are usual"},
		{"vllm", "vllm/engine/filler.py", "99 engine flags, where over 100 are usual"},
		{"vllm", "vllm/entrypoints/cli/serve_filler.py", "9 front-end flags, where over 10 are usual"},
		{"trtllm", "tensorrt_llm/commands/filler.py", "9 flags, where over 10 are usual"},
		{"trtllm", "tensorrt_llm/llmapi/filler.py", "29 config keys, where over 30 are usual"},
	} {
		files := smallest(test.name)
		lines := slices.DeleteFunc(strings.Split(files[test.path], "\n"), func(line string) bool { return strings.Contains(line, "filler0") })
		files[test.path] = strings.Join(lines, "\n")
		want := "too few definitions were found in the source of " + test.name + " (" + test.want + ")"
		if v, err := read(test.name, files); v != nil || err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnUnknownSourceHasNoReader(t *testing.T) {
	if _, err := read("other", nil); err == nil || err.Error() != "there is no reader for other" {
		t.Errorf("got %v", err)
	}
	for name, want := range map[string]string{"vllm": "vllm-project/vllm [vllm] [vllm csrc rust]", "other": " [] []"} {
		if got := fmt.Sprintf("%s %v %v", enginesource.Repository(name), enginesource.ImageWords(name), enginesource.Folders(name)); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestTheOrderOfFilesDoesNotMatter(t *testing.T) {
	for _, order := range [][]string{{"a", "b"}, {"b", "a"}} {
		v, err := enginesource.Read("atom", func(yield func(string, []byte) bool) {
			for _, name := range order {
				if !yield("atom/model_engine/"+name+".py", []byte(fillerFlags(15)+"p.add_argument('--x', help='"+name+"')")) {
					return
				}
			}
		})
		if err != nil {
			t.Fatal(err)
		}
		const want = "--x <a> takes=?"
		if got := flagsText(v.Flags); got != want {
			t.Errorf("%v: got %s, want %s", order, got, want)
		}
	}
}

func TestOnlyPythonFilesDefineFlags(t *testing.T) {
	if got := flagsText(readSmall(t, "atom", "atom/model_engine/args.cpp", `p.add_argument("--a")`).Flags); got != "" {
		t.Errorf("got %s", got)
	}
}

func TestAnActionThatRaisesRefuses(t *testing.T) {
	files := sourcetest.Files("sglang")
	const actions = "python/sglang/srt/arg_groups/actions.py"
	files[actions] = strings.Replace(files[actions], "warn(option_string)", "raise ValueError(option_string)", 1)
	v, err := read("sglang", files)
	if err != nil {
		t.Fatal(err)
	}
	if flag, _ := v.Flag("--round-robin"); flag.Status != engine.Refused || flag.At != "python/sglang/srt/server_args.py:8" {
		t.Errorf("got %+v", flag)
	}
}

// FuzzRead adds any text to each file of each source. No flag may be left without a name.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{"A = B\nB = A\nclass C(C):\n  x: A[A, Arg(choices=A, aliases=[''])] = C.x\n", "p.add_argument('-', **k)\nk = {**k}\n", "@click.option('-/')\ndef serve(): pass\n", "x['a'] = 1\nif a == :\n  action.choices"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range enginesource.Names() {
			files := sourcetest.Files(name)
			for path := range files {
				files[path] += text
			}
			if v, err := read(name, files); err == nil && slices.ContainsFunc(v.Flags, func(flag engine.Flag) bool { return len(flag.Names) == 0 }) {
				t.Errorf("%s has a flag without a name", name)
			}
		}
	})
}
