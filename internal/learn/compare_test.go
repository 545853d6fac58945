package learn

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/engine"
)

func TestCompare(t *testing.T) {
	flag := func(names string, status engine.Status, byDefault string, choices ...string) engine.Flag {
		return engine.Flag{Names: strings.Fields(names), Status: status, Default: byDefault, Choices: choices}
	}
	mapping := func(name, section string) engine.Flag {
		return engine.Flag{Names: []string{name}, Status: engine.OK, Section: section}
	}
	section := func(name string) engine.Section {
		return engine.Section{Keys: []engine.Key{{Names: []string{name}, Status: engine.OK}}}
	}
	before := &engine.Vocabulary{
		Flags: []engine.Flag{
			flag("--gone", engine.OK, ""), flag("--long -l", engine.OK, "1"), flag("--kind", engine.OK, "", "a", "b"), flag("--freed", engine.OK, "", "a"),
			flag("--aging", engine.OK, "1"), flag("--barred", engine.OK, ""), flag("--back", engine.Refused, ""), flag("--dead", engine.Refused, ""),
			flag("--revived", engine.Deprecated, "1"), mapping("--kept", "Old"), mapping("--dropped", "Old"),
		},
		Sections:  map[string]engine.Section{"Old": section("old")},
		Variables: []engine.Variable{{Name: "X_OLD", Status: engine.OK}},
	}
	after := &engine.Vocabulary{
		Flags: []engine.Flag{
			flag("--long", engine.OK, "2"), flag("--kind", engine.OK, "a", "a"), flag("--freed", engine.OK, ""),
			flag("--aging", engine.Deprecated, "2"), flag("--barred", engine.Refused, ""), flag("--back", engine.OK, ""), flag("--stale", engine.Deprecated, ""),
			flag("--revived", engine.OK, ""), mapping("--kept", "New"), mapping("--added", "New"),
		},
		Sections:  map[string]engine.Section{"New": section("new")},
		Variables: []engine.Variable{{Name: "X_NEW", Status: engine.OK}},
	}
	c := Compare(before, after)
	for want, terms := range map[string][]Term{
		"--gone refused; -l refused; --kind b refused; --barred refused; --dropped refused; --kept.old refused; X_OLD no-effect": c.Went,
		"--back ok; --added ok; --kept.new ok; X_NEW ok": c.Came,
		"--aging deprecated":                             c.Deprecated,
		"--long ok 1":                                    c.Defaults,
	} {
		var got []string
		for _, term := range terms {
			got = append(got, strings.TrimSpace(fmt.Sprintf("%s %s %s", term.Name, term.Status, term.OldDefault)))
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

func TestOnlyAChangedValueIsAMovedDefault(t *testing.T) {
	withDefault := func(text string) *engine.Vocabulary {
		return &engine.Vocabulary{Variables: []engine.Variable{{Name: "X_BIND", Status: engine.OK, Default: text}}}
	}
	for _, c := range []struct {
		old, now string
		want     int
	}{
		{"False", "True", 1}, {`"0"`, `"1"`, 1}, {`"a b"`, `"ab"`, 1}, {"None", "0", 1},
		{"False", `"0"`, 0}, {`"true"`, "True", 0}, {"2 ** 31", "2**31", 0}, {`'a'`, `"a"`, 0}, {"", "True", 0},
	} {
		if got := Compare(withDefault(c.old), withDefault(c.now)).Defaults; len(got) != c.want {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}
