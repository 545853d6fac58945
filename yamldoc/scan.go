package yamldoc

import "strings"

// An outline is what a look at the start of each line tells of a file.
type outline struct {
	starts []int // lines that look like the start of a top-level block
	end    int
	// regular is set when nothing but those lines can start a block, and sound comments surround the blocks.
	regular bool
	// strayContent is set when something outside the blocks is not a sound comment.
	strayContent bool
}

func scan(text string, root Kind) outline {
	o := outline{end: len(text)}
	opened := false
	closed := false
	irregular := false
	for at := bomLength(text); at < len(text) && len(o.starts) <= maxBlocks; at = nextLine(text, at) {
		rest := text[at:]
		switch inBlocks := len(o.starts) > 0 && !closed; {
		case inBlocks && rest[0] == ' ', rest[0] == '\n', isCommentLine(rest):
		case isMarker(rest, "---") && len(o.starts) == 0 && !opened:
			opened = true
		case isMarker(rest, "...") && !closed && (inBlocks || o.strayContent):
			closed = true
			o.end = at
		case !closed && startsBlock(rest, root):
			o.starts = append(o.starts, at)
			irregular = irregular || root == Mapping && !isTextKey(rest)
		case inBlocks:
			// Markers, directives, and keys with a question mark, an anchor or a tag.
			irregular = irregular || strings.HasPrefix(rest, "---") || strings.HasPrefix(rest, "...") || strings.IndexByte("%&*!?:", rest[0]) >= 0
		default:
			o.strayContent = true
		}
	}
	if len(o.starts) > 0 {
		o.strayContent = o.strayContent || unprintableFault(text[:o.starts[0]]) != nil || unprintableFault(text[o.end:]) != nil
		o.regular = !o.strayContent && !irregular && !hasOddBreak(text)
	}
	return o
}

// block returns the range of the block with that index.
func (o outline) block(index int) (start, end int) {
	if index+1 < len(o.starts) {
		return o.starts[index], o.starts[index+1]
	}
	return o.starts[index], o.end
}

func startsBlock(line string, root Kind) bool {
	if root == List {
		return isIndicator(line, '-')
	}
	return keyEnd(line) > 0
}

// keyEnd returns the length of the simple key at the start of a line, or 0 for none.
func keyEnd(line string) int {
	const maxKeyBytes = 4 * 1025 // YAML allows 1,024 characters
	line = line[:min(len(line), maxKeyBytes)]
	line = line[:nextLine(line, 0)]
	switch {
	case line[0] == '"' || line[0] == '\'':
		if end := quotedEnd(line, 0); isIndicator(strings.TrimLeft(line[end:], " \t"), ':') {
			return end
		}
	case isIndicator(line, '-'), leadingBreak(line) > 0, strings.IndexByte(" \t\r\n#?:,[]{}&*!|>%@`", line[0]) >= 0:
	default:
		if end, isKey := plainEnd(line); isKey {
			return len(strings.TrimRight(line[:end], " \t"))
		}
	}
	return 0
}

// isTextKey reports whether the key that starts a line neither merges nor may equal one of another spelling, as 1 does 01.
func isTextKey(line string) bool {
	key := line[:keyEnd(line)]
	return key != "<<" && plainKind(key) == String
}

func keyName(block string) string {
	key := block[:keyEnd(block)]
	switch {
	case key[0] != '"' && key[0] != '\'':
	case !strings.ContainsAny(key[1:len(key)-1], `\'`):
		return key[1 : len(key)-1]
	default:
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

// hasOddBreak reports a line break that git does not count, or a byte order mark that a block alone might lose.
func hasOddBreak(text string) bool {
	return strings.Contains(text, "\r") && strings.Count(text, "\r") != strings.Count(text, "\r\n") ||
		strings.Contains(text, "\u0085") || strings.Contains(text, "\u2028") || strings.Contains(text, "\u2029") || hasInnerBOM(text)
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
