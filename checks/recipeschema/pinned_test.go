package recipeschema

import "testing"

func TestPatchAddsOnlyWholeWords(t *testing.T) {
	const added patches = `+TYPES = ["warm_up", "long-run", "tier2", "fp8x", "replay.v2", "Soak"]` + "\n"
	for name, want := range map[string]bool{
		"warm_up": true, "long-run": true, "tier2": true, "Soak": true,
		"warm": false, "run": false, "tier": false, "fp": false, "oak": false, "soak": false, "": false,
		"replay.v2": true, "replay.v3": false, // a name with punctuation matches as a substring
	} {
		if got := added.adds(name); got != want {
			t.Errorf("adds(%q) = %t, want %t", name, got, want)
		}
	}
}
