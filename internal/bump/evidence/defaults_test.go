package evidence

import (
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn"
)

// vocabularyWith returns a made-up engine in which every option that is no switch has the given default.
func vocabularyWith(value string) *engine.Vocabulary {
	v := &engine.Vocabulary{Sections: map[string]engine.Section{"S": {Keys: []engine.Key{{Names: []string{"size"}, Default: value}}}}}
	for name, byDefault := range map[string]string{"spill": "False", "tiered-store": "False", "graphs": "True", "fusion": "None"} {
		v.Flags = append(v.Flags, engine.Flag{Names: []string{"--enable-" + name}, Status: engine.OK, Takes: engine.NoValue, Default: byDefault})
	}
	for name := range strings.FieldsSeq("--spill-ratio --tistore-layout --graphs-size --fusion-size --max-spill --page-size") {
		v.Flags = append(v.Flags, engine.Flag{Names: []string{name}, Default: value})
	}
	v.Flags = append(v.Flags,
		engine.Flag{Names: []string{"--draft-config"}, Default: "None", Section: "S"},
		engine.Flag{Names: []string{"--compile-config"}, Default: "Config()", Section: "S"},
	)
	v.Variables = []engine.Variable{{Name: "X_SPILL_PATH", Default: value}, {Name: "X_SPILL", Default: value}}
	return v
}

func TestOnlyDefaultsOfUnusedFeaturesAreFolded(t *testing.T) {
	passing := func(names ...string) job { return job{set: names, named: names} }
	for _, c := range []struct {
		jobs []job
		want string
	}{
		{[]job{passing()}, "--spill-ratio --tistore-layout --draft-config.size X_SPILL_PATH"},
		{[]job{passing("--enable-tiered-store", "--draft-config")}, "--spill-ratio X_SPILL_PATH"},
		{[]job{passing("--tistore-size", "X_SPILL")}, "--draft-config.size"},
		{[]job{passing(), passing("--enable-spill"), passing()}, "--tistore-layout --draft-config.size"},
		{[]job{passing(), passing("--enable-spill", "--spill-ratio")}, "--spill-ratio --tistore-layout --draft-config.size"},
		{[]job{passing(), {isOpen: true}}, ""},
	} {
		pair := &Pair{Old: learn.Outcome{Vocabulary: vocabularyWith("1")}, New: learn.Outcome{Vocabulary: vocabularyWith("2")}}
		pair.moved = learn.Compare(pair.Old.Vocabulary, pair.New.Vocabulary).Defaults
		for _, j := range c.jobs {
			pair.addDefaults(j)
		}
		var folded []string
		for _, moved := range pair.Defaults {
			if moved.Needs != "" {
				folded = append(folded, moved.Name)
			}
		}
		if got := strings.Join(folded, " "); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
