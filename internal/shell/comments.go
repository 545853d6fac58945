package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// parse parses a script. In bash a comment ends with its line, but the parser lets a final backslash continue a comment.
// So such backslashes are blanked first, and are restored if they turn out not to be in a comment.
func parse(text string) (*syntax.File, error) {
	blanked := commentBackslashes(text)
	file, err := parseWithout(text, blanked)
	if len(blanked) == 0 {
		return file, err
	}
	if err != nil {
		if plain, plainErr := parseWithout(text, nil); plainErr == nil {
			return plain, nil
		}
		return nil, err
	}
	lines := map[int]bool{} // lines with a comment, keyed by the offset of the line's end
	for _, comment := range comments(file) {
		lines[lineEnd(text, int(comment.Pos().Offset()))] = true
	}
	kept := slices.DeleteFunc(slices.Clone(blanked), func(at int) bool { return !lines[lineEnd(text, at)] })
	if len(kept) < len(blanked) {
		return parseWithout(text, kept)
	}
	return file, nil
}

func parseWithout(text string, blanked []int) (*syntax.File, error) {
	if len(blanked) > 0 {
		bytes := []byte(text)
		for _, at := range blanked {
			bytes[at] = ' '
		}
		text = string(bytes)
	}
	parser := syntax.NewParser(syntax.Variant(syntax.LangBash), syntax.KeepComments(true))
	file, err := parser.Parse(depthLimiter{strings.NewReader(text)}, "")
	if err == nil && isTooDeep(file) {
		return nil, errTooDeep
	}
	return file, err
}

// commentBackslashes returns the offsets of backslashes at the end of lines that seem to contain a comment.
func commentBackslashes(text string) (offsets []int) {
	start := 0
	for line := range strings.Lines(text) {
		if words := strings.TrimRight(line, "\r\n"); strings.HasSuffix(words, `\`) && hasComment(words) {
			offsets = append(offsets, start+len(words)-1)
		}
		start += len(line)
	}
	return offsets
}

// hasComment reports whether a line of a script has a word that starts with #, outside quotes opened on that line.
func hasComment(line string) bool {
	quote := byte(0)
	for i := 0; i < len(line); i++ {
		startsWord := i == 0 || strings.IndexByte(" \t;&|()", line[i-1]) >= 0
		switch c := line[i]; {
		case c == '\\' && quote != '\'':
			i++
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '#' && startsWord:
			return true
		}
	}
	return false
}

func comments(file *syntax.File) (all []*syntax.Comment) {
	for node := range syntax.Preorder(file) {
		if comment, ok := node.(*syntax.Comment); ok {
			all = append(all, comment)
		}
	}
	return all
}

func lineEnd(text string, at int) int {
	if i := strings.IndexByte(text[at:], '\n'); i >= 0 {
		return at + i
	}
	return len(text)
}
