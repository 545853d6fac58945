package sweep

import (
	"strings"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// SweepWorkflow returns the GitHub workflow that starts sweeps, or nil if the repository has none.
func (s *Snapshot) SweepWorkflow() *yamldoc.File { return s.File(".github/workflows/run-sweep.yml") }

// ReadsLabel reports whether the workflow that starts sweeps has a label's name in quotes, outside comments.
func (s *Snapshot) ReadsLabel(label string) bool {
	if s.SweepWorkflow() == nil {
		return false
	}
	for line := range strings.Lines(s.SweepWorkflow().Text) {
		code, _, _ := strings.Cut(" "+line, " #")
		if strings.Contains(code, "'"+label+"'") || strings.Contains(code, `"`+label+`"`) {
			return true
		}
	}
	return false
}
