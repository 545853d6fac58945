package imagefloating_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/imagefloating"
	"github.com/sweeplint/sweeplint/checks/imageunpinned"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, imagefloating.Rule, imageunpinned.Rule) }
