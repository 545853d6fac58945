package recipeschema_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/checks/recipeschema"
	"github.com/sweeplint/sweeplint/lint/linttest"
)

func TestRule(t *testing.T) { linttest.Run(t, recipeschema.Rule) }
