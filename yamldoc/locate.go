package yamldoc

import (
	"sort"
	"strings"
)

// syntaxFault locates and explains the first fault of a text that the parser has refused.
func syntaxFault(text string, s lexResult, r rewritten, refused *parserError) *fault {
	if at := conflictMarker(text); at >= 0 {
		return lineFault(text, at, "a merge conflict marker is left in the file",
			"finish the merge and remove the <<<<<<<, ======= and >>>>>>> lines; --fix does it where both sides appended changelog entries")
	}
	own := s.firstFault(text)
	if own != nil && own.start < r.original(refused.read) && !s.hasOpenQuoteBefore(own.start+1) {
		return own
	}
	at := firstRefusedLine(r.text, refused)
	problem := refused.problem()
	reachedEnd := s.openQuote >= 0 && strings.Contains(problem, "unexpected end of stream")
	if reachedEnd || s.hasOpenQuoteBefore(r.original(nextLine(r.text, at))) {
		// Report the open quote, since the parser fails only where the unclosed string ends.
		return openQuoteFault(text, s.openQuote)
	}
	if strings.Contains(problem, "mapping values are not allowed") {
		at, problem = locateRunOnText(r.text, at, problem)
	}
	return explain(text, r.original(at), problem)
}

func (s lexResult) hasOpenQuoteBefore(offset int) bool {
	return s.openQuote >= 0 && s.openQuote < offset
}

// locateRunOnText returns the faulty line, and its problem, when an unquoted scalar continues into a line that has a key.
// The parser reports the key's line, but the mistake is more often on the line where the scalar starts.
func locateRunOnText(text string, keyLine int, problem string) (int, string) {
	textLine := runOnTextLine(text, keyLine)
	if textLine < 0 || textLine >= keyLine {
		return keyLine, problem
	}
	line := text[textLine:nextLine(text, textLine)]
	content := strings.TrimLeft(line, " -")
	if _, isKey := plainEnd(content); !isKey {
		return textLine, missingColon
	}
	// Both lines have a key, so one of the two is wrongly indented. Report the later line
	// only if the earlier line's indentation looks right and re-indenting the later line makes the text parse.
	above := text[lineStart(text, max(textLine-1, 0)):textLine]
	column := len(line) - len(content)
	lacksIndent := indentation(above) == column && strings.HasSuffix(strings.TrimSpace(above), ":")
	if column%2 == 1 || lacksIndent {
		return textLine, outdented
	}
	rest := strings.TrimLeft(text[keyLine:], " ")
	if isIndicator(rest, '-') {
		column = indentation(line)
	}
	if _, _, refused := decode(text[:keyLine] + strings.Repeat(" ", column) + rest); refused == nil {
		return keyLine, problem
	}
	return textLine, outdented
}

// runOnTextLine finds the unquoted scalar that ends at the first colon of keyLine. It returns the start of the scalar's first line, or -1.
func runOnTextLine(text string, keyLine int) int {
	colon := strings.IndexByte(text[keyLine:nextLine(text, keyLine)], ':')
	if colon < 0 {
		return -1
	}
	// The text before the colon parses, and its last value is the scalar that continues into the key's line.
	last, _, _ := decode(text[:keyLine+colon])
	if last == nil {
		return -1
	}
	for len(last.Content) > 0 {
		last = last.Content[len(last.Content)-1]
	}
	return lineStart(text, min(newSource(text).offset(last), len(text)))
}

func indentation(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// problem returns the parser's message without the line number.
func (r *parserError) problem() string {
	if strings.HasPrefix(r.message, "line ") {
		_, problem, _ := strings.Cut(r.message, ": ")
		return problem
	}
	return r.message
}

// maxSearchBytes limits how much text is parsed again to locate one fault.
const maxSearchBytes = 4 << 20

// firstRefusedLine returns the start of the first line at which a prefix of the text fails with the same message as the whole text.
// The parser's own line number is often the start of the enclosing block, far above the fault.
// The search goes backwards from where the parser stopped, so the result is only a few lines late if maxSearchBytes runs out.
func firstRefusedLine(text string, refused *parserError) int {
	starts := NewFile("", text[:max(refused.read, 1)-1], nil).lineStarts()
	budget := maxSearchBytes
	messageUpTo := func(line int) string {
		prefix := text[bomLength(text):nextLine(text, starts[line])]
		budget -= len(prefix)
		if budget < 0 {
			return ""
		}
		// Prepend an empty line, because the parser omits the enclosing block's line number if that number is 1.
		if _, _, again := decode("\n" + prefix); again != nil {
			return again.message
		}
		return ""
	}
	last := len(starts) - 1
	reason := messageUpTo(last)
	if reason == "" {
		return starts[last]
	}
	step := 1
	for ; last-step >= 0 && messageUpTo(last-step) == reason; step *= 2 {
		last -= step
	}
	first := max(0, last-step+1)
	return starts[first+sort.Search(last-first, func(i int) bool { return messageUpTo(first+i) == reason })]
}
