package enginesource_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/sweeplint/sweeplint/engine"
)

// repeated writes a line n times, with its number in place of #.
func repeated(n int, line string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.ReplaceAll(line, "#", fmt.Sprint(i)) + "\n")
	}
	return text.String()
}

func fillerFlags(n int) string { return repeated(n, `p.add_argument("--filler#")`) }

// smallest returns a source with just enough definitions to be trusted. Each definition's name contains "filler".
func smallest(name string) map[string]string {
	return map[string]map[string]string{
		"atom":   {"atom/model_engine/filler.py": fillerFlags(15)},
		"dynamo": {"components/dynamo/trtllm/filler.py": fillerFlags(3)},
		"sglang": {"python/sglang/srt/arg_groups/filler.py": fillerFlags(100)},
		"vllm": {
			"vllm/engine/filler.py":                fillerFlags(100),
			"vllm/entrypoints/cli/serve_filler.py": fillerFlags(10),
		},
		"trtllm": {
			"tensorrt_llm/commands/filler.py": repeated(10, `@option("--filler#")`) + "def serve(): pass\n",
			"tensorrt_llm/llmapi/filler.py":   "class TorchLlmArgs(Options):\n" + repeated(30, "  filler#: int"),
		},
	}[name]
}

// readSmall adds a text to the smallest source, as the file at path. The text may continue with more files, in txtar form.
func readSmall(t *testing.T, name, path, text string) *engine.Vocabulary {
	t.Helper()
	files := smallest(name)
	for _, file := range txtar.Parse([]byte("-- " + path + " --\n" + text)).Files {
		files[file.Name] = string(file.Data)
	}
	v, err := read(name, files)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return v
}

// A reading is a small source, with the summary that the reader should give.
type reading struct{ name, source, want string }

func checkReadings(t *testing.T, got func(source string) string, readings []reading) {
	t.Helper()
	for _, r := range readings {
		if got := got(r.source); got != r.want {
			t.Errorf("%s:\n got %s\nwant %s", r.name, got, r.want)
		}
	}
}

// A summary lists the names of a flag, key or variable, and its unusual properties.
type summary []string

func (s *summary) add(unusual bool, text string) {
	if unusual {
		*s = append(*s, text)
	}
}

func summaryOf(names []string, status engine.Status, choices []string, defaultText, help, section string) summary {
	s := summary{strings.Join(names, ",")}
	s.add(status != engine.OK, string(status))
	s.add(choices != nil, fmt.Sprint(choices))
	s.add(defaultText != "", "default="+defaultText)
	s.add(help != "", "<"+help+">")
	s.add(section != "", "section="+section)
	return s
}

func flagsText(flags []engine.Flag) string {
	var all summary
	for _, f := range flags {
		s := summaryOf(f.Names, f.Status, f.Choices, f.Default, f.Help, f.Section)
		s.add(f.Takes == "", "takes=?")
		s.add(f.Takes != "" && f.Takes != engine.OneValue, "takes="+string(f.Takes))
		s.add(f.Replacement != "", "use="+f.Replacement)
		s.add(f.Alias, "alias")
		s.add(f.AnyCase, "any-case")
		s.add(f.Extensible, "extensible")
		s.add(f.Frontend, "frontend")
		s.add(f.JSON, "json")
		all.add(!strings.Contains(s[0], "filler"), strings.Join(s, " "))
	}
	return strings.Join(all, "; ")
}

func keysText(section engine.Section) string {
	var all summary
	for _, k := range section.Keys {
		all.add(!strings.Contains(k.Names[0], "filler"), strings.Join(summaryOf(k.Names, k.Status, k.Choices, k.Default, k.Help, k.Section), " "))
	}
	return strings.Join(all, "; ")
}

// closedSections names the sections that refuse unknown keys.
func closedSections(v *engine.Vocabulary) string {
	return strings.Join(slices.DeleteFunc(slices.Sorted(maps.Keys(v.Sections)), func(name string) bool { return !v.Sections[name].Closed }), "; ")
}

func variablesText(v *engine.Vocabulary) string {
	var all summary
	for _, variable := range v.Variables {
		s := summaryOf([]string{variable.Name}, variable.Status, nil, "", "", "")
		s.add(variable.Replacement != "", "use="+variable.Replacement)
		s.add(variable.Alias, "alias")
		all = append(all, strings.Join(s, " "))
	}
	for _, stem := range v.VariableStems {
		all = append(all, stem+"*")
	}
	return strings.Join(all, "; ")
}

// sglangFlags reads a text as SGLang's file of arguments, where both calls and annotated fields define flags.
func sglangFlags(t *testing.T) func(string) string {
	return func(source string) string {
		return flagsText(readSmall(t, "sglang", "python/sglang/srt/server_args.py", source).Flags)
	}
}

// otherFile starts a second file in a text for sglangFlags.
const otherFile = "\n-- python/sglang/srt/arg_groups/other.py --\n"
