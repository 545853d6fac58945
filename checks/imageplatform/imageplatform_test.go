package imageplatform_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/imageplatform"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, imageplatform.Rule) }
