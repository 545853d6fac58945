package unusedignore_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/changelogorder"
	"github.com/sweeplint/sweeplint/checks/imagespelling"
	"github.com/sweeplint/sweeplint/checks/prlink"
	"github.com/sweeplint/sweeplint/checks/unusedignore"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) {
	linttest.Run(t, unusedignore.Rule, imagespelling.Rule, changelogorder.Rule, prlink.Rule)
}
