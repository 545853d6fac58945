package recipemetadata_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/recipemetadata"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, recipemetadata.Rule) }
