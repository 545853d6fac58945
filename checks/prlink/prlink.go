// Package prlink implements the pr-link rule.
package prlink

import (
	"cmp"
	_ "embed"
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/links"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

//go:embed doc.md
var doc string

// Rule reports a new changelog entry whose link is not this pull request's address.
var Rule = &lint.Rule{
	Name:     "pr-link",
	Severity: lint.Error,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: links.Requires,
	Run:      run,
}

func run(pass *lint.Pass) {
	view := lint.Side.Of(pass)
	expected := links.For(pass)
	for _, entry := range view.NewEntries() {
		mayStayPending := !lint.PR.Of(pass).Landed && expected.IsPending(entry.Link.Value)
		if entry.Link.Node.Kind() == yamldoc.String && !mayStayPending {
			checkNew(pass, entry, expected)
		}
	}
	old := view.OldEntries()
	if view.Change() == nil {
		pass.Skip("there is no base, so links are checked for their form only")
	} else if !view.All() {
		for _, kept := range view.Change().Changelog().Kept {
			if kept.Relinked {
				old = append(old, view.Snapshot.Entry(kept.New))
			}
		}
	}
	for _, entry := range old {
		checkOld(pass, entry, expected)
	}
}

func checkNew(pass *lint.Pass, entry *sweep.Entry, expected links.Expected) {
	text := entry.Link.Value
	problem := lint.Problem{At: entry.Link.Span()}
	right := expected.Instead(text)
	switch link, wellFormed := sweep.ParseLink(text); {
	case !wellFormed:
		problem.Message = malformed(text)
		right.Number = cmp.Or(right.Number, numberIn(text, expected))
	case expected.IsForkLink(link):
		return
	case !expected.Accepts(link.Repository):
		problem.Message = fmt.Sprintf("link points into %s, and this changelog belongs to %s", link.Repository, expected.Repository)
		problem.Help = "write " + right.String() + ", or set the repository option in .sweeplint.yaml if this is a fork or the project has moved"
		if link.Number == expected.Number {
			problem.Fix = entry.Relink(right)
		}
	case expected.Number != "" && link.Number != expected.Number:
		problem.Message = fmt.Sprintf("link points to pull request %s, and this is %s, so results would be credited to the wrong one",
			link.Number, expected.Number)
		problem.Help = "write " + right.String()
	default:
		return
	}
	switch {
	case problem.Help != "":
	case len(strings.Fields(entry.Link.Value)) > 1:
		problem.Help = "write " + right.String() + " alone, and move any other words into the description"
	case right.Number != "" && right.Repository == "":
		problem.Help = "write https://github.com/OWNER/REPO/pull/" + right.Number + ", or set the repository option in .sweeplint.yaml so that --fix can"
	case right.Number != "":
		problem.Help = fmt.Sprintf("this is pull request %s; --fix writes .../pull/%[1]s", right.Number)
		problem.Fix = entry.Relink(right)
	case lint.PR.Of(pass).Landed:
		problem.Help = "write the pull request's address; it is too late for a stand-in"
	default:
		problem.Help = "until the number is known, write " + right.String() + ", as --fix does; with --pr NUMBER, --fix writes the number"
		problem.Fix = entry.Relink(right)
	}
	pass.Report(problem)
}

// checkOld checks only the form of an old entry's link, since the entry belongs to another pull request, perhaps under the
// project's former name.
func checkOld(pass *lint.Pass, entry *sweep.Entry, expected links.Expected) {
	text := entry.Link.Value
	if _, ok := sweep.ParseLink(text); ok || entry.Link.Node.Kind() != yamldoc.String {
		return
	}
	pass.Report(lint.Problem{
		At:      entry.Link.Span(),
		Message: "this old entry's " + strings.Replace(malformed(text), "would merge as", "is", 1),
		Help: "in a change without new entries, link the pull request that added it: https://github.com/" +
			cmp.Or(expected.Repository, "OWNER/REPO") + "/pull/" + cmp.Or(numberIn(text, expected), "NUMBER"),
	})
}

func malformed(text string) string {
	last := text[strings.LastIndexByte(text, '/')+1:]
	_, isPull := sweep.SplitLink(text)
	fromPull := text[max(0, strings.Index(text, "/pull/")):]
	hasNumber := strings.ContainsAny(fromPull, "123456789")
	isPullOrWord := isPull || last == text
	switch {
	case text == "":
		return "link is empty, so it would merge as a dead link"
	case last != "" && !hasNumber && isPullOrWord:
		return fmt.Sprintf("link is the placeholder %s, so it would merge as a dead link", wording.Clip(last, 40))
	}
	return fmt.Sprintf("link %s is not of the form https://github.com/OWNER/REPO/pull/NUMBER, which tools that read the changelog need",
		wording.Clip(text, 120))
}

// numberIn returns the pull request's number from a link whose only fault is a suffix, such as /files.
func numberIn(text string, expected links.Expected) string {
	link, ok := sweep.SplitLink(text)
	if end := strings.IndexAny(link.Number, "/#? "); ok && end > 0 && expected.Accepts(link.Repository) {
		link.Number = link.Number[:end]
		if _, ok := sweep.ParseLink(link.String()); ok {
			return link.Number
		}
	}
	return ""
}
