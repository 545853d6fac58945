package findings_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/report/findings"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/yamldoc"
)

var (
	talkative = &lint.Rule{Name: "talkative"}
	rare      = &lint.Rule{Name: "rare"}
	master    = yamldoc.NewFile("a.yaml", strings.Repeat("a: 1\n", 30), nil)
)

func findingAt(line int, rule *lint.Rule, severity lint.Severity, message, fact string) driver.Finding {
	at := master.LineAt((line - 1) * len("a: 1\n"))
	return driver.Finding{Rule: rule, Severity: severity, Problem: lint.Problem{At: at, Message: message, Fact: fact}}
}

func written(t *testing.T, result *driver.Result, format string) string {
	var out strings.Builder
	if err := (&findings.Report{Result: result}).Write(&out, format); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// annotations returns the level, line and title of each annotation that has a place.
func annotations(t *testing.T, result *driver.Result) (all []string) {
	command := regexp.MustCompile(`(?m)^::(\w+) file=a.yaml,line=(\d+).*,title=([^:]*)::`)
	for _, match := range command.FindAllStringSubmatch(written(t, result, "github"), -1) {
		all = append(all, strings.Join(match[1:], " "))
	}
	return all
}

func TestOneFactIsShownOnceToPeopleAndEverywhereToPrograms(t *testing.T) {
	result := &driver.Result{Findings: []driver.Finding{
		findingAt(1, talkative, lint.Warning, "lacks the knob", "knob in v1"),
		findingAt(2, talkative, lint.Warning, "v2 has no knob", "knob in v2"),
		findingAt(3, talkative, lint.Warning, "lacks the knob", "knob in v1"),
	}}
	shown := map[string]string{"summary": (&findings.Report{Result: result}).FindingsSection(1 << 20).Markdown()}
	for _, format := range findings.Formats {
		shown[format] = written(t, result, format)
	}
	// rdjson repeats each message under original_output.
	for format, times := range map[string]int{"text": 1, "github": 1, "summary": 1, "json": 2, "rdjson": 4, "sarif": 2} {
		text := shown[format]
		if got := strings.Count(text, "lacks the knob"); got != times || !strings.Contains(text, "v2 has no knob") {
			t.Errorf("%s has the fact %d times, and should have it %d times beside the other fact:\n%s", format, got, times, text)
		}
		if countsOthers := strings.Contains(text, "and 1 more like it, at line 3"); countsOthers != (times == 1) {
			t.Errorf("%s counts the other place: %t", format, countsOthers)
		}
	}
}

func TestAWarningNeverHidesAnErrorAboutTheSameFact(t *testing.T) {
	result := &driver.Result{Findings: []driver.Finding{
		findingAt(1, talkative, lint.Warning, "may lack the knob", "knob"),
		findingAt(2, talkative, lint.Error, "lacks the knob", "knob"),
	}}
	if got := annotations(t, result); !slices.Equal(got, []string{"error 2 talkative", "warning 1 talkative"}) {
		t.Errorf("got %q", got)
	}
}

func TestEveryRuleIsAnnotatedBeforeAnyRuleAgain(t *testing.T) {
	result := &driver.Result{}
	for line := 1; line <= 12; line++ {
		result.Findings = append(result.Findings, findingAt(line, talkative, lint.Warning, fmt.Sprint("fault ", line), ""))
	}
	result.Findings = append(result.Findings, findingAt(20, rare, lint.Warning, "a", ""), findingAt(21, rare, lint.Warning, "b", ""))
	want := []string{"warning 1 talkative", "warning 20 rare", "warning 2 talkative", "warning 21 rare", "warning 3 talkative"}
	if got := annotations(t, result); len(got) != 14 || !slices.Equal(got[:5], want) {
		t.Errorf("got %q, want 14 that start with %q", got, want)
	}
}

func TestARepeatedMessageIsFoldedOnlyAsAWarning(t *testing.T) {
	for severity, want := range map[lint.Severity]int{lint.Warning: 1, lint.Error: 5} {
		result := &driver.Result{}
		for line := 1; line <= 5; line++ {
			result.Findings = append(result.Findings, findingAt(line, talkative, severity, "the same", ""))
		}
		if got := annotations(t, result); len(got) != want {
			t.Errorf("%s: got %q, want %d", severity, got, want)
		}
	}
}

func TestAnUncheckedPlaceIsAnnotatedOnce(t *testing.T) {
	result := &driver.Result{Skipped: []lint.Skipped{
		{Rule: "rare", Reason: "not learnt", At: master.LineAt(0)},
		{Rule: "talkative", Reason: "not learnt", At: master.LineAt(0)},
		{Rule: "talkative", Reason: "an old image is not learnt"},
		{Rule: "rare", Reason: "the registry is down", At: master.LineAt(5), Failed: true},
	}}
	if got := annotations(t, result); !slices.Equal(got, []string{"notice 1 not checked", "warning 2 not checked"}) {
		t.Errorf("got %q", got)
	}
}
