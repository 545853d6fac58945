package yamldoc

import "strings"

// An outline is what a quick scan tells of a file without parsing it.
type outline struct {
	starts []int // lines that look like the start of a top-level block
	end    int
	// independent is set when each block means alone what it means in the file.
	independent bool
	// strayContent is set when something outside the blocks is not a comment.
	strayContent bool
}

func scan(text string, root Kind) outline {
	o := outline{end: len(text)}
	first := len(text) - len(strings.TrimPrefix(text, BOM))
	opened, closed, marked := false, false, false
	for at := first; at < len(text); at = nextLine(text, at) {
		rest := text[at:]
		switch inBlocks := len(o.starts) > 0 && !closed; {
		case inBlocks && rest[0] == ' ', isCommentLine(rest):
		case isMarker(rest, "---") && len(o.starts) == 0 && !opened:
			opened = true
		case isMarker(rest, "...") && !closed && (inBlocks || o.strayContent):
			closed, o.end = true, at
		case !closed && startsBlock(rest, root):
			o.starts = append(o.starts, at)
		case inBlocks:
			marked = marked || strings.HasPrefix(rest, "---") || strings.HasPrefix(rest, "...") || rest[0] == '%'
		default:
			o.strayContent = true
		}
	}
	o.independent = len(o.starts) > 0 && !o.strayContent && !marked && !hasOddBreak(text) &&
		isPlainText(text[first:o.starts[0]]) && isPlainText(text[o.end:]) &&
		selfContained(text[o.starts[0]:o.end])
	return o
}

func startsBlock(line string, root Kind) bool {
	if root == List {
		return isIndicator(line, '-')
	}
	return keyEnd(line) > 0
}

// keyEnd returns the length of the simple key at the start of a line, or 0 for none.
func keyEnd(line string) int {
	line = line[:nextLine(line, 0)]
	switch {
	case line[0] == '"' || line[0] == '\'':
		if end := quotedEnd(line, 0); isIndicator(strings.TrimLeft(line[end:], " "), ':') {
			return end
		}
	case isIndicator(line, '-'), strings.IndexByte(" \t\r\n#?:,[]{}&*!|>%@`", line[0]) >= 0:
	default:
		if end, isKey := plainEnd(line); isKey {
			return len(strings.TrimRight(line[:end], " \t"))
		}
	}
	return 0
}

func keyName(block string) string {
	key := block[:keyEnd(block)]
	if key[0] == '"' || key[0] == '\'' {
		if t := parse(key); t.fault == nil {
			return t.root.text
		}
	}
	return key
}

// plainEnd finds where the unquoted text at the start of a line stops, and whether a colon makes it a key.
func plainEnd(line string) (end int, isKey bool) {
	for i := range len(line) {
		switch line[i] {
		case ':':
			if isIndicator(line[i:], ':') {
				return i, true
			}
		case '#':
			if i > 0 && isBlank(line[i-1]) {
				return i, false
			}
		}
	}
	return len(line), false
}

// selfContained reports whether no block refers to another or runs on into it.
// When in doubt it says no, which costs only time.
func selfContained(text string) bool {
	parent := -1      // column of the key or dash that awaits a value
	inScalar := false // lines indented beyond parent continue an unquoted or block scalar
	for at := 0; at < len(text); {
		line := at
		for at < len(text) && text[at] == ' ' {
			at++
		}
		if isCommentLine(text[at:]) || inScalar && at-line > parent {
			at = nextLine(text, at)
			continue
		}
		inScalar = false
		for end := nextLine(text, at); at < end; {
			start, isKey := at, false
			switch c := text[at]; {
			case isBlank(c):
				at++
			case c == '#':
				at = end
			case isIndicator(text[at:], '-'):
				parent, at = at-line, at+1
			case strings.IndexByte("&*!?:", c) >= 0, strings.HasPrefix(text[at:], "<<"):
				return false
			case c == '|' || c == '>':
				inScalar, at = true, end
			case c == '"' || c == '\'' || c == '[' || c == '{':
				var ok bool
				if at, ok = enclosedEnd(text, at); !ok || at > end && !staysIndented(text[start:at]) {
					return false
				}
				end = nextLine(text, at)
				at = end - len(strings.TrimLeft(text[at:end], " \t"))
				isKey = isIndicator(text[at:], ':')
			default:
				var length int
				if length, isKey = plainEnd(text[at:end]); isKey {
					at += length
				} else {
					inScalar, at = true, end
				}
			}
			if isKey {
				parent, at = start-line, at+1
			}
		}
	}
	return true
}

// enclosedEnd returns the end of the quoted scalar or flow collection at
// start. It fails at an anchor, alias or tag, and at nesting beyond the limit.
func enclosedEnd(text string, start int) (end int, ok bool) {
	depth, inPlain := 0, false
	for at := start; at < len(text); {
		next := at + 1
		switch c := text[at]; {
		case depth > maxDepth:
			return 0, false
		case c == '[' || c == '{':
			depth, inPlain = depth+1, false
		case c == ']' || c == '}':
			depth, inPlain = depth-1, false
		case c == ',', c == ':' && (!inPlain || isIndicator(text[at:], ':')):
			inPlain = false
		case c == '#' && (!inPlain || isBlank(text[at-1])):
			next, inPlain = nextLine(text, at), false
		case c == '?', !inPlain && (c == '&' || c == '*' || c == '!'):
			return 0, false
		case !inPlain && (c == '"' || c == '\''):
			next = quotedEnd(text, at)
		case !isBlank(c):
			inPlain = true
		}
		if at = next; depth == 0 {
			return at, true
		}
	}
	return 0, false
}

// staysIndented reports whether no later line of text has content in the first column.
func staysIndented(text string) bool {
	for at := nextLine(text, 0); at < len(text); at = nextLine(text, at) {
		if !isBlank(text[at]) {
			return false
		}
	}
	return true
}

// hasOddBreak reports a character that the parser counts as a line break or skips, and git does not.
func hasOddBreak(text string) bool {
	return strings.Count(text, "\r") != strings.Count(text, "\r\n") ||
		strings.Contains(text, "\u0085") || strings.Contains(text, "\u2028") || strings.Contains(text, "\u2029") ||
		strings.Contains(strings.TrimPrefix(text, BOM), BOM)
}

// isPlainText reports whether the comments and markers around the blocks parse.
func isPlainText(text string) bool {
	_, _, err := decode(strings.TrimPrefix(text, "..."))
	return err == nil
}

func isBlank(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func isIndicator(text string, c byte) bool {
	return text != "" && text[0] == c && (len(text) == 1 || isBlank(text[1]))
}

// isCommentLine reports whether the line at the start of text holds a comment or nothing.
func isCommentLine(text string) bool {
	text = strings.TrimLeft(text, " ")
	return text == "" || text[0] == '#' || text[0] == '\n' || text[0] == '\r'
}

func isMarker(text, marker string) bool {
	rest, ok := strings.CutPrefix(text, marker)
	return ok && (rest == "" || isBlank(rest[0]) && isCommentLine(rest))
}
