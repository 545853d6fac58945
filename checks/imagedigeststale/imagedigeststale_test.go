package imagedigeststale_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/imagedigeststale"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, imagedigeststale.Rule) }
