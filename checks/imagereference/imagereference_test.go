package imagereference_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/imagereference"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, imagereference.Rule) }
