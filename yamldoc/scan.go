package yamldoc

import "strings"

// An outline is a file's division into top-level blocks, judged only by the start of each line.
type outline struct {
	starts []int // the offsets of the lines that seem to start a top-level block
	end    int
	// regular is set if no other line can start a block, and only valid comments surround the blocks.
	regular bool
	// strayContent is set if the text outside the blocks has anything but valid comments.
	strayContent bool
}

func scan(text string, root Kind) outline {
	o := outline{end: len(text)}
	opened := false
	closed := false
	irregular := false
	for at := bomLength(text); at < len(text) && len(o.starts) <= maxBlocks; at = nextLine(text, at) {
		rest := text[at:]
		inBlocks := len(o.starts) > 0 && !closed
		hasContent := inBlocks || o.strayContent
		switch {
		case inBlocks && rest[0] == ' ', rest[0] == '\n', isCommentLine(rest):
		case isMarker(rest, "---") && len(o.starts) == 0 && !opened:
			opened = true
		case isMarker(rest, "...") && !closed && hasContent:
			closed = true
			o.end = at
		case !closed && startsBlock(rest, root):
			o.starts = append(o.starts, at)
			if root == Mapping && !isTextKey(rest) {
				irregular = true
			}
		case inBlocks:
			irregular = irregular || mayStartOtherBlock(rest)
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

// mayStartOtherBlock reports whether a line starts with a document marker, a directive, or a key with a question mark, an anchor or a tag.
func mayStartOtherBlock(line string) bool {
	return strings.HasPrefix(line, "---") || strings.HasPrefix(line, "...") || strings.IndexByte("%&*!?:", line[0]) >= 0
}

// block returns the byte range of the top-level block with an index.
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
	const maxKeyBytes = 4 * 1025 // YAML limits a key to 1,024 characters, of up to 4 bytes each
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

// isTextKey reports whether a line starts with a string key other than <<. A key of another type may equal a key with another spelling, as 1 equals 01.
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

// plainEnd returns where the unquoted text at the start of a line ends, and whether a colon follows that makes the text a key.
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

// hasOddBreak reports whether text has a line break that YAML counts and git does not,
// or an inner byte order mark, which would be dropped from a block that is parsed alone.
func hasOddBreak(text string) bool {
	hasLoneCR := strings.Contains(text, "\r") && strings.Count(text, "\r") != strings.Count(text, "\r\n")
	hasUnicodeBreak := strings.Contains(text, "\u0085") || strings.Contains(text, "\u2028") || strings.Contains(text, "\u2029")
	return hasLoneCR || hasUnicodeBreak || hasInnerBOM(text)
}

func isBlank(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func isIndicator(text string, c byte) bool {
	if text == "" || text[0] != c {
		return false
	}
	return len(text) == 1 || isBlank(text[1])
}

// isCommentLine reports whether the first line of text is a comment or is empty.
func isCommentLine(text string) bool {
	text = strings.TrimLeft(text, " ")
	return text == "" || text[0] == '#' || text[0] == '\n' || text[0] == '\r'
}

func isMarker(text, marker string) bool {
	rest, ok := strings.CutPrefix(text, marker)
	if !ok || rest == "" {
		return ok
	}
	return isBlank(rest[0]) && isCommentLine(rest)
}
