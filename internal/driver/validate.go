package driver

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/sweeplint/sweeplint/lint"
)

// Validate checks that rules are complete and have distinct names.
func Validate(rules []*lint.Rule) error {
	isMissing := func(input lint.Requirement) bool { return input == nil || input.Analyzer() == nil }
	var analyzers []*analysis.Analyzer
	for i, rule := range rules {
		switch {
		case rule == nil:
			return fmt.Errorf("rule %d of the list is nil", i+1)
		case rule.Name == "" || strings.Trim(rule.Name, "abcdefghijklmnopqrstuvwxyz0123456789-") != "":
			return fmt.Errorf("rule name %q is not lower-case words joined by hyphens", rule.Name)
		case slices.Contains(lint.Names(rules[:i]), rule.Name):
			return fmt.Errorf("two rules are named %s; rename one", rule.Name)
		case rule.Run == nil || rule.Doc == "" || !slices.Contains([]lint.Severity{lint.Error, lint.Warning, lint.Off}, rule.Severity):
			return fmt.Errorf("rule %s needs a Severity, a Doc and a Run function", rule.Name)
		case slices.ContainsFunc(rule.Requires, isMissing):
			return fmt.Errorf("rule %s requires an input that is not made yet; define it with lint.NewInput before the rule", rule.Name)
		}
		analyzers = append(analyzers, rule.Analyzer())
	}
	return analysis.Validate(analyzers)
}
