package sweep

import "testing"

// AddEngine lists an engine of which no argument is known, until the test ends.
func AddEngine(t *testing.T, name string) {
	engines[name] = &engine{words: names(name)}
	t.Cleanup(func() { delete(engines, name) })
}
