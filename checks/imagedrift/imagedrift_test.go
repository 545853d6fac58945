package imagedrift_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/imagedrift"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, imagedrift.Rule) }
