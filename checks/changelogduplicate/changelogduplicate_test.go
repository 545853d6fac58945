package changelogduplicate_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/changelogduplicate"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, changelogduplicate.Rule) }
