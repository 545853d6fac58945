package shell

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sweeplint/sweeplint/internal/support/memo"
)

// lostArguments finds commands that lose some of their arguments, usually through a broken line continuation.
// Bash accepts such commands.
func lostArguments(file *syntax.File, text string) []Fault {
	var faults []Fault
	cutAt := map[uint]bool{} // lines with a reported backslash, so that the flag on the next line is not reported too
	syntax.Walk(file, func(node syntax.Node) bool {
		if statement, ok := node.(*syntax.Stmt); ok {
			faults = append(faults, cutByComment(statement, text)...)
		}
		call, ok := node.(*syntax.CallExpr)
		if !ok || len(call.Args) == 0 {
			return true
		}
		faults = append(faults, pastedFlags(call)...)
		for _, word := range call.Args {
			if at := escapedBlank(word, text); at >= 0 {
				cutAt[word.End().Line()] = true
				faults = append(faults, Fault{
					Start:   at,
					End:     at + 2,
					Help:    "let the backslash be the line's last character",
					Message: "this backslash is followed by a space, so the command ends here and loses the arguments below",
				})
			}
		}
		if first := call.Args[0]; looksLikeFlag(first) && !cutAt[first.Pos().Line()-1] {
			start := int(first.Pos().Offset())
			end := int(first.End().Offset())
			faults = append(faults, Fault{
				Start: start,
				End:   end,
				Help:  "end the line above with a backslash, and leave no comment or empty line between the two",
				Message: fmt.Sprintf("%s is run as a command of its own, so the command above starts without it and the arguments after it",
					text[start:end]),
			})
		}
		return true
	})
	slices.SortFunc(faults, func(a, b Fault) int { return a.Start - b.Start })
	return slices.Compact(faults)
}

// commentedOut matches the text after a command that is continued into a comment:
// the comment, any further comments, and the start of the next line.
var commentedOut = memo.Regexp(`^[ \t]*\\\r?\n[ \t]*(#[^\r\n]*)\r?\n(?:[ \t]*#[^\n]*\n)*([ \t]*)([^\s#-])`)

// commentedAmpersand matches the text after a command whose last lines are commented out, including the final &.
var commentedAmpersand = memo.Regexp(`^[ \t]*\\\r?\n(?:[ \t]*#[^\n]*\\\r?\n)*[ \t]*(#[ \t]*[->][^\n]*[^&\n]&)[ \t]*\r?(?:\n|$)`)

// cutByComment finds a comment within a continued command. If a flag follows the comment, that flag is reported instead.
func cutByComment(statement *syntax.Stmt, text string) []Fault {
	end := min(int(statement.End().Offset()), len(text))
	if !strings.HasPrefix(strings.TrimLeft(text[end:], " \t"), `\`) {
		return nil
	}
	if at := commentedAmpersand().FindStringSubmatchIndex(text[end:]); at != nil && !followedByFlag(text[end+at[1]:]) {
		return []Fault{{
			Start:   end + at[2],
			End:     end + at[3],
			Help:    "keep the & and any redirection outside the comment",
			Message: "this comment takes the & with it, so the command runs in the foreground and the script waits for it",
		}}
	}
	at := commentedOut().FindStringSubmatchIndex(text[end:])
	if at == nil {
		return nil
	}
	start := int(statement.Pos().Offset())
	line := text[strings.LastIndexByte(text[:start], '\n')+1:]
	indent := len(line) - len(strings.TrimLeft(line, " \t"))
	nextIndent := at[5] - at[4]
	// A commented-out last argument is harmless. The next line is then a new command, with no deeper indentation.
	call, isCall := statement.Cmd.(*syntax.CallExpr)
	onlyAssigns := isCall && len(call.Args) == 0
	nextIsRedirection := text[end+at[6]] == '>'
	if nextIndent <= indent && !onlyAssigns && !nextIsRedirection {
		return nil
	}
	return []Fault{{
		Start:   end + at[2],
		End:     end + at[3],
		Help:    "delete the comment, or move it above the command",
		Message: "this comment ends the continued command, so the command loses the lines below",
	}}
}

func followedByFlag(rest string) bool { return strings.HasPrefix(strings.TrimLeft(rest, " \t"), "-") }

func looksLikeFlag(word *syntax.Word) bool {
	literal, ok := word.Parts[0].(*syntax.Lit)
	return ok && len(literal.Value) > 1 && literal.Value[0] == '-'
}

// escapedBlank returns the offset of a backslash that is followed by blanks and then a comment or the line's end.
// It returns -1 if the word has no such backslash.
func escapedBlank(word *syntax.Word, text string) int {
	literal, ok := word.Parts[len(word.Parts)-1].(*syntax.Lit)
	if !ok {
		return -1
	}
	start := min(int(literal.Pos().Offset()), len(text))
	for at := start; at < min(int(literal.End().Offset()), len(text))-1; at++ {
		if text[at] != '\\' {
			continue
		}
		line, _, _ := strings.Cut(text[at+1:], "\n")
		rest := strings.TrimLeft(line, " \t")
		endsLine := strings.TrimSpace(rest) == "" || rest[0] == '#'
		if len(rest) < len(line) && endsLine {
			return at
		}
		at++
	}
	return -1
}
