package imagespelling_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/imagespelling"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, imagespelling.Rule) }
