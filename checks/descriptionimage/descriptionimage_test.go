package descriptionimage_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/descriptionimage"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, descriptionimage.Rule) }
