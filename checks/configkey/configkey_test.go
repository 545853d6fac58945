package configkey_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/configkey"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, configkey.Rule) }
