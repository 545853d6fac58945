package changelognewline_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/changelognewline"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, changelognewline.Rule) }
