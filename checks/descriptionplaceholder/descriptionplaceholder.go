// Package descriptionplaceholder implements the description-placeholder rule.
package descriptionplaceholder

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
)

//go:embed doc.md
var doc string

// Rule reports an entry's description that is empty, a filler such as "test", or marked as unfinished.
var Rule = &lint.Rule{
	Name:     "description-placeholder",
	Severity: lint.Error,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Change},
	Run:      run,
}

var fillers = []string{"", "test", "testing", "todo", "tbd", "wip", "temp", "tmp", "xxx", "placeholder", "description", "测试", "待补充", "待定"}

// marker matches a word such as TODO where it marks unfinished text, and not the same word used in a sentence ("remove a TODO", "TEMP=0.6").
var marker = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		`^\W*(TODO|FIXME|WIP|TEMP)($|[^\w=]\s*(\D|$))`,
		`[\[(](TODO|FIXME|WIP|TEMP)[\])]`,
		`\b(TODO|FIXME|TEMP)[:：]\s*(\D|$)`,
		`(?i:^\W*(todo|temp|wip) ?[:：\])])`,
		`(?i:\bdo-not-merge\b|(^|[\[(:,;.-] ?)(please )?(do not|don'?t) merge( this| yet)?( pr)?\s*($|[\]):,;.!-]))`,
		`\bDO[ _]NOT[ _]MERGE\b`,
		`请?勿合并`,
	}, "|"))
})

func run(pass *lint.Pass) {
	for _, entry := range lint.Change.Of(pass).Changelog().Added {
		for _, bullet := range entry.Description {
			text := strings.TrimSpace(bullet.Value)
			problem := lint.Problem{At: bullet.Span().FirstLine(), Help: "say what changed and why"}
			switch {
			case text == "":
				problem.Message = "this description is empty"
			case slices.Contains(fillers, strings.ToLower(strings.Trim(text, " .!-…。"))):
				problem.Message = fmt.Sprintf("the description is only %q", text)
			case marker().MatchString(text):
				problem.Message = fmt.Sprintf("the description %q is marked as unfinished", wording.Clip(text, 60))
			default:
				continue
			}
			problem.Message += ", and an entry cannot be edited once merged"
			pass.Report(problem)
		}
	}
}
