package sweep_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/internal/input/filetree"
	"github.com/sweeplint/sweeplint/sweep"
)

func masterOf(t *testing.T, text string) *sweep.Snapshot {
	side, err := sweep.Load(filetree.Memory(map[string]string{"configs/a-master.yaml": text}), sweep.Layout{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return side
}

// A config whose rows cannot all be read may run anything, so it is never taken for another under a new key.
func TestOnlyReadableConfigsAreRenamed(t *testing.T) {
	const row = "{tp: 8, conc-list: [4]}"
	for _, c := range []struct {
		before, after string
		want          bool
	}{{row, row, true}, {row + ", x", row, false}, {row, row + ", x", false}, {"", "", false}} {
		config := func(key, rows string) *sweep.Snapshot {
			return masterOf(t, key+": {scenarios: {agentic-coding: [{search-space: ["+rows+"]}]}}\n")
		}
		change := sweep.Compare(config("old", c.before), config("new", c.after), nil)
		if renamed := change.Config("new").Old != nil; renamed != c.want {
			t.Errorf("[%s] to [%s] is a rename: %t", c.before, c.after, renamed)
		}
	}
}
