package e2e_test

import (
	"regexp"
	"testing"

	"github.com/sweeplint/sweeplint"
	"github.com/sweeplint/sweeplint/checks"
	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/lint/linttest"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// is compiles only if its argument can be assigned to the type T.
func is[T any](T) {}

// This function is only compiled. It uses every Go name that docs/go-rules.md shows or has shown in a release,
// because those names must keep working. Do not remove or change a line without an upgrade step in CHANGELOG.md.
func _(t *testing.T, pass *lint.Pass) {
	// The names in the page's example.
	limit := lint.Int("limit", "doc", 1)
	rule := &lint.Rule{
		Name:     "name",
		Severity: lint.Error,
		Doc:      "doc",
		Options:  []*lint.Option{limit},
		Requires: []lint.Requirement{lint.Side},
		Run:      func(*lint.Pass) {},
	}
	linttest.Run(t, rule)
	side := lint.Side.Of(pass)
	config := side.Configs()[0]
	is[int](limit.Int(pass, config))
	node := config.Rows[0].Node.Get("field")
	is[yamldoc.Node](node)
	is[func() (int, bool)](node.Int)
	pass.Report(lint.Problem{
		At:      node.Span(),
		Key:     config.Key,
		Value:   "value",
		Message: "message",
		Fix:     []sweep.Edit{{At: node.Span(), Text: "text"}},
	})

	// The names under "What a rule can read".
	rule.Requires = []lint.Requirement{
		lint.Change, lint.Bindings, lint.Launches, lint.Learnt, lint.Scripts, lint.Plan,
		lint.PR, lint.Labels, lint.Registry, lint.OptionalRegistry,
		lint.NewInput("name", func(*lint.Pass) int { return 0 }, lint.Side),
	}
	rule.Reads = []string{"pattern"}
	is[*sweep.Snapshot](side.Snapshot)
	is[[]*yamldoc.File](side.Files("pattern", "pattern"))
	is[func(lint.Fault)](lint.BoundJobs(pass)[0].Report)
	is[func(srt.Role, string) (key, value yamldoc.Node)](srt.Role.Argument)
	launch := lint.Launches.Of(pass)[0]
	server, err := launch.Server(lint.Learnt.Of(pass))
	is[engine.Server](server)
	is[error](err)
	is[func(engine.Server, string) (*engine.Flag, bool)](engine.Server.Flag)
	is[string](lint.Suggest("name", []string{"candidate"}, "otherwise"))

	// The names under "What a rule must do".
	is[[]lint.Rule]([]lint.Rule{{Kind: lint.StateRule}, {Kind: lint.ChangeRule}})
	is[lint.Waiver](rule.WaivedBy)
	is[bool](rule.OffersEntry)
	is[bool](rule.JudgesSwept)
	is[bool](config.Malformed)
	is[bool](side.NewEntries()[0].Malformed)
	pass.Skip("reason %d", 1)

	sweeplint.Main(append(checks.All(), rule)...)
}

// TestPromisedGoNamesCompile checks that each exported Go name in docs/go-rules.md is used by the code in this file.
func TestPromisedGoNamesCompile(t *testing.T) {
	project := folder{t, "."}
	code := regexp.MustCompile(`(?m)//.*$`).ReplaceAllString(project.read("internal/e2e/gonames_test.go"), "")
	names := goNamesIn(project.read("docs/go-rules.md"))
	if len(names) == 0 {
		t.Fatal("found no Go name in docs/go-rules.md")
	}
	for _, name := range names {
		if !regexp.MustCompile(`\b` + name + `\b`).MatchString(code) {
			t.Errorf("docs/go-rules.md shows %s, which gonames_test.go does not use", name)
		}
	}
}

// goNamesIn returns the capitalised identifiers in a page's inline code, and the selected names and field names in its Go examples.
func goNamesIn(page string) (names []string) {
	blocks := regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
	standardName := regexp.MustCompile(`\b(fmt|strconv|strings|slices|testing)\.\w+`)
	usedName := regexp.MustCompile(`(?m)\.([A-Z]\w*)|[\t{]([A-Z]\w*):`)
	for _, block := range blocks.FindAllStringSubmatch(page, -1) {
		if block[1] != "go" {
			continue
		}
		for _, match := range usedName.FindAllStringSubmatch(standardName.ReplaceAllString(block[2], ""), -1) {
			names = append(names, match[1]+match[2])
		}
	}
	capitalised := regexp.MustCompile(`\b[A-Z][a-z]\w*|\bPR\b`)
	for _, span := range regexp.MustCompile("`[^`]+`").FindAllString(blocks.ReplaceAllString(page, ""), -1) {
		names = append(names, capitalised.FindAllString(span, -1)...)
	}
	return names
}
