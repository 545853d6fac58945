// Package changelogformat implements the changelog-format rule.
package changelogformat

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/sweeplint/sweeplint/internal/changelog/entrylines"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

//go:embed doc.md
var doc string

// Rule reports edited whitespace or comments in old changelog lines, and new entries in a layout that the merge tools
// refuse.
var Rule = &lint.Rule{
	Name:     "changelog-format",
	Severity: lint.Error,
	Kind:     lint.ChangeRule,
	Doc:      doc,
	Requires: []lint.Requirement{lint.Change},
	Run:      run,
}

func run(pass *lint.Pass) {
	change := lint.Change.Of(pass)
	log := change.Changelog()
	blocks := change.Head.EntryBlocks()
	switch {
	case change.Base.Changelog.Text == change.Head.Changelog.Text, len(blocks) == 0:
		return
	case log.HeadBroken:
		pass.Skip("part of the changelog cannot be read")
		return
	case !entrylines.IsLineBased(blocks) && entrylines.IsLineBased(change.Base.EntryBlocks()) && !change.Base.Changelog.IsBlank():
		pass.Report(lint.Problem{
			At:      change.Head.Changelog.LineAt(blocks[0].Start),
			Message: "the changelog is rewritten as one flow list, but the merge tools need old lines byte for byte",
			Help:    "restore them",
		})
		return
	case !entrylines.IsLineBased(blocks):
		pass.Skip("the changelog is one flow list, so its entries have no lines of their own")
		return
	}
	oldEnd := checkOld(pass, change)
	for _, entry := range log.Added {
		checkLines(pass, entry)
		checkFirstField(pass, entry)
		checkCutBullets(pass, entry)
		i := slices.Index(blocks, entry.Block)
		// An entry that is out of order gets its empty line from changelog-order's fix, which moves the entry.
		if i > 0 && entry.Block.Start >= oldEnd {
			checkSeparator(pass, entry, max(oldEnd, entrylines.Core(blocks[i-1]).End))
		}
		if i == len(blocks)-1 {
			checkEnd(pass, entry.Block)
		}
	}
}

// checkSeparator checks that exactly one empty line precedes a new entry. It reads no text before the offset floor.
func checkSeparator(pass *lint.Pass, entry *sweep.Entry, floor int) {
	file := entry.Block.File
	back := func(at int, skip func(string) bool) int {
		for at > floor && skip(file.LineAt(at-1).Text()) {
			at = file.LineAt(at - 1).Start
		}
		return at
	}
	end := back(entry.Block.Start, entrylines.IsComment)
	checkCommentAbove(pass, entry, file.Span(end, entry.Block.Start))
	blank := file.Span(back(end, isBlank), end)
	want := entrylines.Separator(file.Text[:blank.Start], file.Newline())
	if entrylines.Plain(blank.Text()) == entrylines.Plain(want) {
		return
	}
	problem := lint.Problem{
		At:   entry.Span(),
		Help: "put exactly one empty line before it",
		Fix:  []sweep.Edit{{At: blank, Text: want}},
	}
	switch lines := strings.Count(blank.Text(), "\n"); {
	case lines == 0:
		problem.Message = "this new entry has no empty line before it"
	case want == "":
		problem.Message = "this new entry adds an empty line where the base already ends with one"
	case lines == 1:
		problem.At = blank.FirstLine()
		problem.Related = entry.Span()
		problem.Message = "the line before this new entry holds spaces, so it is not empty"
		problem.Help = "remove them"
	default:
		problem.Message = fmt.Sprintf("this new entry has %d blank lines before it", lines)
	}
	problem.Message += refused
	pass.Report(problem)
}

const refused = ", which the merge tools refuse"

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

func checkEnd(pass *lint.Pass, last *yamldoc.Block) {
	file := last.File
	content := last.Start + len(strings.TrimRight(last.Text(), " \t\r\n"))
	if blank := file.Span(min(file.NextLine(content), last.End), last.End); blank.Start < blank.End {
		pass.Report(lint.Problem{
			At:      blank.FirstLine(),
			Message: "the changelog ends with blank lines" + refused,
			Help:    "remove them",
			Fix:     []sweep.Edit{{At: blank}},
		})
	}
}

func checkLines(pass *lint.Pass, entry *sweep.Entry) {
	core := entrylines.Core(entry.Block)
	for at := core.Start; at < core.End; at = core.File.NextLine(at) {
		line := core.File.LineAt(at)
		content := strings.TrimRight(line.Text(), " \t")
		if trailing := core.File.Span(at+len(content), line.End); trailing.Start < trailing.End {
			pass.Report(lint.Problem{
				At:      trailing,
				Message: "this new line ends in whitespace, which can never be removed once it is merged",
				Help:    "remove it",
				Fix:     []sweep.Edit{{At: trailing}},
			})
		}
		const banned = "\t\u0085\u2028\u2029"
		if i := strings.IndexAny(content, banned); i >= 0 {
			r, size := utf8.DecodeRuneInString(content[i:])
			problem := lint.Problem{
				At:      core.File.Span(at+i, at+i+size),
				Message: fmt.Sprintf("this new line holds the character %+q", r) + refused,
				Help:    "write a space",
			}
			if r == '\t' {
				problem.Fix = []sweep.Edit{{
					At:   core.File.Span(at+i, at+len(content)),
					Text: strings.ReplaceAll(content[i:], "\t", " "),
				}}
			}
			pass.Report(problem)
		}
	}
}

func checkFirstField(pass *lint.Pass, entry *sweep.Entry) {
	key, keys := entry.Node.Field("config-keys")
	first := entry.Node.Span()
	file := entry.Block.File
	if !keys.IsSet() || key.Span().Start <= first.Start {
		return
	}
	if entry.Node.IsFlow() && isBlank(file.Text[first.Start+1:key.Span().Start]) {
		return // in a flow mapping, config-keys may directly follow the opening brace
	}
	problem := lint.Problem{
		At:      key.Span(),
		Message: "config-keys is not the entry's first field, and the merge tools find entries by that line",
		Help:    "move it to the top",
	}
	field := file.Span(file.LineAt(key.Span().Start).Start, file.NextLine(keys.Span().End))
	if !entry.Node.IsFlow() && field.Start < field.End {
		indent := file.Text[field.Start:key.Span().Start]
		text := entrylines.Terminated(file.Text[key.Span().Start:field.End], file.Newline())
		problem.Fix = []sweep.Edit{sweep.Insert(file, first.Start, text+indent), {At: field}}
	}
	pass.Report(problem)
}
