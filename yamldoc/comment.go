package yamldoc

import (
	"sort"
	"strings"
)

// A Comment is a YAML comment, with the range of the node that is on the same line or directly below.
type Comment struct {
	At Span // the comment's range, from the # to the end of the line
	// Covers is the outermost field or item that starts on the comment's line,
	// or else on the next line that is not a comment. The range may be empty.
	Covers Span
}

// Comments returns the comments that start with prefix. The blocks must be all blocks of one file, in order.
// A # inside a quoted or block scalar does not start a comment.
func Comments(blocks []*Block, prefix string) []Comment {
	if len(blocks) == 0 {
		return nil
	}
	f := blocks[0].File
	var comments []Comment
	var line Span
	for at := 0; ; {
		i := strings.Index(f.Text[at:], prefix)
		if i < 0 {
			return comments
		}
		before := strings.TrimRight(f.Text[:at+i], " \t")
		at += i + len(prefix)
		if !strings.HasSuffix(before, "#") {
			continue
		}
		if at > line.End {
			line = f.LineAt(at)
		}
		hash := len(before) - 1
		if hash > line.Start && !isBlank(f.Text[hash-1]) {
			continue
		}
		if block := blockAt(blocks, hash); block != nil && inScalar(block.Value(), hash) {
			continue
		}
		comment := Comment{At: f.Span(hash, line.End)}
		if last := len(comments) - 1; last >= 0 && comments[last].Covers.Start >= line.Start {
			comment.Covers = comments[last].Covers // both comments belong to the same line
		} else {
			comment.Covers = covered(blocks, line)
		}
		comments = append(comments, comment)
	}
}

func blockAt(blocks []*Block, offset int) *Block {
	i := sort.Search(len(blocks), func(i int) bool { return blocks[i].End > offset })
	if i == len(blocks) || blocks[i].Start > offset {
		return nil
	}
	return blocks[i]
}

func inScalar(n Node, offset int) bool {
	span := n.Span()
	if offset < span.Start || offset >= span.End {
		return false
	}
	if n.Kind() < List {
		// The header line of a block scalar is outside the scalar, since that line may have a comment.
		return !n.isBlockScalar() || offset >= n.file.NextLine(span.Start)
	}
	for _, item := range n.n.items {
		if inScalar(n.child(item), offset) {
			return true
		}
	}
	return false
}

func covered(blocks []*Block, line Span) Span {
	f := line.File
	for strings.HasPrefix(strings.TrimSpace(line.Text()), "#") && f.NextLine(line.End) < len(f.Text) {
		line = f.LineAt(f.NextLine(line.End))
	}
	block := blockAt(blocks, line.Start)
	if block == nil || isCommentLine(line.Text()) {
		return f.Span(line.Start, line.Start)
	}
	end := lastEnd(block.Value(), line)
	hasKeyOnLine := block.Key().Kind() != Absent && line.Contains(block.Key().Span())
	startsOnLine := block.Start == line.Start && block != f.Whole()
	if hasKeyOnLine || startsOnLine {
		end = block.Value().Span().End
	}
	return f.Span(line.Start, max(end, line.End))
}

// lastEnd returns the furthest end of the fields and items within a node that start on the given line.
func lastEnd(n Node, line Span) int {
	end := 0
	if span := n.Span(); span.End < line.Start || span.Start > line.End {
		return end
	}
	visit := func(start, value Node) {
		if line.Contains(start.Span()) {
			end = max(end, value.Span().End)
		} else {
			end = max(end, lastEnd(value, line))
		}
	}
	for key, value := range n.Fields() {
		visit(key, value)
	}
	for _, item := range n.Items() {
		visit(item, item)
	}
	return end
}
