package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/engine"
)

func badChoice(name, value, help string) engine.Verdict {
	return engine.Verdict{Status: engine.Refused, Name: name, Value: value, Message: `does not take "` + value + `" for ` + name, Help: help}
}

func badJSON(name, value, reason string) engine.Verdict {
	return engine.Verdict{
		Status: engine.Refused, Name: name, Value: value, Doubtful: true, Message: "cannot read the value of " + name + " as JSON (" + reason + ")",
		Help: "look for a stray or missing quote, comma or bracket; keys and text take double quotes, and true and false are lower-case",
	}
}

func certain(verdict engine.Verdict) engine.Verdict {
	verdict.Doubtful = false
	return verdict
}

func noKey(name, help string) engine.Verdict {
	return engine.Verdict{Status: engine.Refused, Name: name, Unknown: true, Doubtful: true, Message: "has no key " + name, Help: help}
}

func TestValuesAreCounted(t *testing.T) {
	const alone, quoted = "give the flag alone; in YAML, write true or false without quotes", "give it one value, in quotes if that has spaces or brackets"
	long := strings.Repeat("x", 60)
	for _, c := range []struct {
		takes                engine.Arity
		values               string
		value, message, help string
	}{
		{takes: engine.NoValue},
		{engine.NoValue, "model no", "model", `takes no value for --f, and is given "model"`, alone},
		{engine.NoValue, long + "y", long + "y", `takes no value for --f, and is given "` + long + `..."`, alone},
		{engine.OneValue, "", "", "needs a value for --f", "give it one, or remove it"},
		{takes: engine.OneValue, values: "a"},
		{engine.OneValue, "a b c", "b", "takes one value for --f, and is given 3", quoted},
		{takes: engine.OptionalValue},
		{engine.OptionalValue, "a b", "b", "takes one value for --f, and is given 2", quoted},
		{takes: engine.ManyValues},
		{takes: engine.ManyValues, values: "a b c"},
		{takes: "", values: "a b"},
	} {
		server := engine.Server{Engine: &engine.Vocabulary{Flags: []engine.Flag{{Names: []string{"--f"}, Takes: c.takes}}}}
		argument := engine.Argument{Name: "--f", Values: strings.Fields(c.values)}
		if got := server.Judge(argument); len(got) > 0 {
			t.Errorf("arity %q with inexact values %q: got %+v", c.takes, c.values, got)
		}
		var want []engine.Verdict
		if c.message != "" {
			want = []engine.Verdict{{Status: engine.Refused, Name: "--f", Value: c.value, Message: c.message, Help: c.help}}
		}
		argument.Exact = true
		if got := server.Judge(argument); !slices.Equal(got, want) {
			t.Errorf("arity %q with %q:\n got %+v\nwant %+v", c.takes, c.values, got, want)
		}
	}
}

func TestValuesAreHeldToTheChoices(t *testing.T) {
	const paths = "it takes fast_path or safe"
	vocabulary := &engine.Vocabulary{Flags: []engine.Flag{
		{Names: []string{"--path"}, Choices: []string{"fast_path", "safe"}},
		{Names: []string{"--loose"}, Choices: []string{"fast_path", "safe"}, AnyCase: true},
		{Names: []string{"--open"}, Choices: []string{"fast_path", "safe"}, Extensible: true},
		{Names: []string{"--letter"}, Choices: strings.Fields("a b c d e f g h i j k l m n")},
	}}
	commands{
		"--path safe --loose FAST-PATH": nil,
		"--path other":                  {badChoice("--path", "other", paths)},
		"--path fast_pat":               {badChoice("--path", "fast_pat", "did you mean fast_path? In all, "+paths)},
		"--path SAFE":                   {doubtful(badChoice("--path", "SAFE", "did you mean safe? In all, "+paths))},
		"--loose other":                 {badChoice("--loose", "other", paths)},
		"--open other":                  {badChoice("--open", "other", paths)},
		"--letter z":                    {badChoice("--letter", "z", "it takes a, b, c, d, e, f, g, h, i, j, k, l or 2 more")},
	}.check(t, engine.Server{Engine: vocabulary})
	commands{
		"--path other": {badChoice("--path", "other", paths)},
		"--open other": {doubtful(badChoice("--open", "other", paths))},
	}.check(t, engine.Server{Engine: vocabulary, Plugins: true})
}

func TestJudgeJSONTellsABrokenObjectFromAPlaceholder(t *testing.T) {
	for value, reason := range map[string]string{
		`{"a": 1}`: "", `{"a": NaN, "b": 80m}`: "", `{placeholder}`: "", `{{ template }}`: "", `{:d}`: "", `"a": 1}`: "", `a: 1`: "", `{a "b"}`: "",
		` { "a": 1`: "unexpected end of JSON input",
		`{'a': 1}`:  `invalid character '\'' looking for beginning of object key string`,
		`{a_1: 1}`:  "invalid character 'a' looking for beginning of object key string",
		`{a": 1}`:   "invalid character 'a' looking for beginning of object key string",
	} {
		var want []engine.Verdict
		if reason != "" {
			want = []engine.Verdict{badJSON("--f", value, reason)}
		}
		if got := engine.JudgeWithoutSource(engine.Argument{Name: "--f", Values: []string{value}}, false); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v", value, got, want)
		}
	}
}

func TestJudgeJSONReadsOnlyTheValueOfAFlag(t *testing.T) {
	for _, argument := range []engine.Argument{{Name: "--f"}, {Kind: engine.VariableArgument, Name: "V", Values: []string{`{"a"`}}} {
		if got := engine.JudgeWithoutSource(argument, false); len(got) > 0 {
			t.Errorf("%s: got %+v", argument, got)
		}
	}
}

func TestKeysOfAJSONFlagAreJudgedAsDeepAsTheyAreKnown(t *testing.T) {
	const modes, cutShort = "it takes eager or lazy", "unexpected end of JSON input"
	mode := engine.Key{Names: []string{"mode"}, Status: engine.OK, Choices: []string{"eager", "lazy"}}
	commands{
		`--c {"mode":"lazy","free":{"any":1},"open":{"any":{"mode":"x"}}}`: nil,
		`--c {"mode":1} --c {"mode":""} --c null --c.mode --plain {"x":1}`: nil,

		`--c {"mode":"x"}`:             {doubtful(badChoice("--c.mode", "x", modes))},
		`--c {"only":"x"}`:             {doubtful(badChoice("--c.only", "x", "it takes this"))},
		`--c {"open":{"mode":"x"}}`:    {doubtful(badChoice("--c.open.mode", "x", modes))},
		`--c.open.mode x`:              {doubtful(badChoice("--c.open.mode", "x", modes))},
		`--c {"zzzz":{"a":1},"mod":1}`: {noKey("--c.mod", nearest(lacksIt, "mode")), noKey("--c.zzzz", lacksIt)},
		`--c.zzzz.a 1`:                 {noKey("--c.zzzz", lacksIt)},
		`--c {"old":1}`:                {deprecated("--c.old", "", false)},
		`--was.mode x`:                 {deprecated("--was", "", false), doubtful(badChoice("--was.mode", "x", modes))},
		`--c [1`:                       {certain(badJSON("--c", "[1", cutShort))},
		`--plain {"x":1`:               {badJSON("--plain", `{"x":1`, cutShort)},
	}.check(t, engine.Server{Engine: &engine.Vocabulary{
		DottedKeys: true,
		Flags: []engine.Flag{
			{Names: []string{"--c"}, Type: &engine.Type{Kinds: []engine.ValueKind{engine.AnyJSON}}, Section: "Outer"},
			{Names: []string{"--was"}, Status: engine.Deprecated, Section: "Outer"}, okFlag("--plain"),
		},
		Sections: map[string]engine.Section{
			"Outer": {Closed: true, Keys: []engine.Key{
				mode, {Names: []string{"only"}, Choices: []string{"this"}}, {Names: []string{"old"}, Status: engine.Deprecated},
				{Names: []string{"free"}}, {Names: []string{"open"}, Section: "Open"},
			}},
			"Open": {Keys: []engine.Key{mode}},
		},
	}})
}
