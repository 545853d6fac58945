// Package changelognewline implements the changelog-newline rule.
package changelognewline

import (
	_ "embed"
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

//go:embed doc.md
var doc string

// Rule reports a changelog that loses its final newline, or gains carriage returns or a byte order mark.
var Rule = &lint.Rule{
	Name:     "changelog-newline",
	Severity: lint.Error,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Change},
	Run:      run,
}

func run(pass *lint.Pass) {
	change := lint.Change.Of(pass)
	before := change.Base.Changelog.Text
	file := change.Head.Changelog
	text := file.Text
	if text == before || text == "" || strings.Contains(text, "\x00") { // NUL bytes mean UTF-16, which yaml-syntax reports
		return
	}
	// A changelog that uses CRLF throughout the base may keep using CRLF.
	newline := change.Base.Changelog.Newline()
	if !strings.HasSuffix(text, "\n") {
		pass.Report(lint.Problem{
			At:      file.Span(len(text), len(text)),
			Message: "the changelog does not end with a newline, so the next entry that anybody appends would alter this line",
			Help:    "add one",
			Fix:     []sweep.Edit{sweep.Insert(file, len(text), newline)},
		})
	}
	if strings.HasPrefix(text, yamldoc.BOM) && !strings.HasPrefix(before, yamldoc.BOM) {
		mark := file.Span(0, len(yamldoc.BOM))
		pass.Report(lint.Problem{
			At:      file.Span(mark.End, mark.End),
			Fix:     []sweep.Edit{{At: mark}},
			Help:    "save the file as UTF-8 without one",
			Message: "the change puts a byte order mark before the changelog, so upstream's gate sees its first line as deleted",
		})
	}
	if newline == "\n" && strings.Count(text, "\r") > strings.Count(before, "\r") {
		reportCarriageReturns(pass, file, before)
	}
}

func reportCarriageReturns(pass *lint.Pass, file *yamldoc.File, before string) {
	old := map[string]int{}
	for line := range strings.Lines(before) {
		if strings.Contains(line, "\r") {
			old[line]++
		}
	}
	var fix []sweep.Edit
	at := 0
	for line := range strings.Lines(file.Text) {
		old[line]--
		if old[line] < 0 && strings.Contains(line, "\r") {
			first := strings.IndexByte(line, '\r')
			end := len(strings.TrimSuffix(line, "\n"))
			text := strings.TrimRight(line[first:end], "\r")
			fix = append(fix, sweep.Edit{At: file.Span(at+first, at+end), Text: strings.ReplaceAll(text, "\r", "\n")})
		}
		at += len(line)
	}
	pass.Report(lint.Problem{
		At:  file.Span(fix[0].At.Start, fix[0].At.Start),
		Fix: fix,
		Message: fmt.Sprintf("the change brings carriage returns into %s, starting here, which the merge tools refuse",
			wording.Count(len(fix), "line")),
		Help: "save the file with LF line endings",
	})
}
