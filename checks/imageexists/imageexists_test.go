package imageexists_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/imageexists"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, imageexists.Rule) }
