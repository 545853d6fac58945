package shell

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// brokenContinuations finds commands that were meant to go on in the next line, and do not. Bash accepts them.
func brokenContinuations(file *syntax.File, text string) []Fault {
	var faults []Fault
	cutAt := map[uint]bool{} // lines whose backslash is reported, so that the flag below is not
	syntax.Walk(file, func(node syntax.Node) bool {
		call, ok := node.(*syntax.CallExpr)
		if !ok || len(call.Args) == 0 {
			return true
		}
		for _, word := range call.Args {
			if at := escapedBlank(word, text); at >= 0 {
				cutAt[word.End().Line()] = true
				faults = append(faults, Fault{Start: at, End: at + 2, Help: "let the backslash be the line's last character",
					Message: "this backslash is followed by a space, so the command ends here and loses the arguments below"})
			}
		}
		if first := call.Args[0]; looksLikeFlag(first) && !cutAt[first.Pos().Line()-1] {
			start, end := int(first.Pos().Offset()), int(first.End().Offset())
			faults = append(faults, Fault{Start: start, End: end, Help: "end the line above with a backslash, and leave no comment or empty line between the two",
				Message: fmt.Sprintf("%s is run as a command of its own, so the command above starts without it and the arguments after it", text[start:end])})
		}
		return true
	})
	slices.SortFunc(faults, func(a, b Fault) int { return a.Start - b.Start })
	return faults
}

func looksLikeFlag(word *syntax.Word) bool {
	literal, ok := word.Parts[0].(*syntax.Lit)
	return ok && len(literal.Value) > 1 && literal.Value[0] == '-'
}

// escapedBlank returns the offset of a backslash that ends a word with a blank, where only a comment or nothing follows on the line. Otherwise it returns -1.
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
		if rest := strings.TrimLeft(line, " \t"); len(rest) < len(line) && (strings.TrimSpace(rest) == "" || rest[0] == '#') {
			return at
		}
		at++
	}
	return -1
}
