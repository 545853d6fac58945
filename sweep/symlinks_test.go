package sweep_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/internal/sweeptest"
)

func TestRealPathFollowsLinks(t *testing.T) {
	side := sweeptest.Repo{"lib/a.sh": "", "link": "-> lib"}.Load(t)
	for name, want := range map[string]string{"link/a.sh": "lib/a.sh", "lib/a.sh": "lib/a.sh", "link/absent": "link/absent", "": ""} {
		if got := side.RealPath(name); got != want {
			t.Errorf("%q leads to %q, want %q", name, got, want)
		}
	}
}
