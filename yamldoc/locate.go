package yamldoc

import (
	"sort"
	"strings"
)

// syntaxFault locates and explains the first fault of a text whose rewritten form the parser has refused.
func syntaxFault(text string, s lexResult, r rewritten, refused *refusal) *fault {
	if at := conflictMarker(text); at >= 0 {
		return lineFault(text, at, "a merge conflict marker is left in the file",
			"finish the merge and remove the <<<<<<<, ======= and >>>>>>> lines; --fix does it where both sides appended changelog entries")
	}
	own := s.firstFault(text)
	if own != nil && own.start < r.original(refused.read) && (s.openQuote < 0 || own.start < s.openQuote) {
		return own
	}
	at := firstRefusedLine(r.text, refused)
	problem := refused.problem()
	if s.openQuote >= 0 && (s.openQuote < r.original(nextLine(r.text, at)) || strings.Contains(problem, "unexpected end of stream")) {
		// The parser stumbles only where the runaway text ends.
		return openQuoteFault(text, s.openQuote)
	}
	if strings.Contains(problem, "mapping values are not allowed") {
		at, problem = settleRunOnText(r.text, at, problem)
	}
	return explain(text, r.original(at), problem)
}

// settleRunOnText decides whom to blame where unquoted text runs on into a line
// with a key. The parser blames that line, but more often the slip is where the text began.
func settleRunOnText(text string, keyLine int, problem string) (int, string) {
	textLine := runOnTextLine(text, keyLine)
	if textLine < 0 || textLine >= keyLine {
		return keyLine, problem
	}
	line := text[textLine:nextLine(text, textLine)]
	content := strings.TrimLeft(line, " -")
	if _, isKey := plainEnd(content); !isKey {
		return textLine, missingColon
	}
	// Either line may have slipped. It is the later one, if the earlier looks right and moving the later mends the text.
	above := text[lineStart(text, max(textLine-1, 0)):textLine]
	column := len(line) - len(content)
	if column%2 == 1 || indentation(above) == column && strings.HasSuffix(strings.TrimSpace(above), ":") {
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

// runOnTextLine returns the start of the line on which the text begins that ends before keyLine's colon, or -1.
func runOnTextLine(text string, keyLine int) int {
	colon := strings.IndexByte(text[keyLine:nextLine(text, keyLine)], ':')
	if colon < 0 {
		return -1
	}
	// Cut there, the text parses, and its last value is the one that runs on.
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

// problem returns the complaint without its line.
func (r *refusal) problem() string {
	if strings.HasPrefix(r.complaint, "line ") {
		_, problem, _ := strings.Cut(r.complaint, ": ")
		return problem
	}
	return r.complaint
}

// maxSearchBytes bounds how much is parsed again to place one fault.
const maxSearchBytes = 4 << 20

// firstRefusedLine returns the start of the first line with which text is
// refused for the same reason as when whole. The parser's own line is often
// that of the enclosing block, far above. The search goes back from where the
// parser stopped, so if it runs out of means it is only a few lines late.
func firstRefusedLine(text string, refused *refusal) int {
	starts := NewFile("", text[:max(refused.read, 1)-1], nil).lineStarts()
	budget := maxSearchBytes
	complaint := func(line int) string {
		prefix := text[bomLength(text):nextLine(text, starts[line])]
		budget -= len(prefix)
		if budget < 0 {
			return ""
		}
		// The empty line in front makes the parser name where the enclosing block began even when that is line 1.
		if _, _, again := decode("\n" + prefix); again != nil {
			return again.complaint
		}
		return ""
	}
	last := len(starts) - 1
	reason := complaint(last)
	if reason == "" {
		return starts[last]
	}
	step := 1
	for ; last-step >= 0 && complaint(last-step) == reason; step *= 2 {
		last -= step
	}
	first := max(0, last-step+1)
	return starts[first+sort.Search(last-first, func(i int) bool { return complaint(first+i) == reason })]
}
