package keyname_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/keyname"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, keyname.Rule) }
