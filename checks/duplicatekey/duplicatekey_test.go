package duplicatekey_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/duplicatekey"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, duplicatekey.Rule) }
