package curveincomplete_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/curveincomplete"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, curveincomplete.Rule) }
