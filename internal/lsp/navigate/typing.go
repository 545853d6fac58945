package navigate

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A typing is the key or value that is being typed in a YAML file. Such a file seldom parses, so this is read from the lines.
type typing struct {
	// path leads to the mapping that the key belongs to. A list's item is the step "".
	path []string
	// key is set once its colon is typed. typed is the start of the value then, and before that of the key.
	key, typed string
}

var (
	lineStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^( *)(- +)?(?:["']?([\w.-]+)["']?:(?:\s|$))?`) })
	flowStep  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:([\w.-]+):\s*)?([{\[])|[}\]]`) })
	fieldEnd  = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:^[ -]*|[{,]\s*)(?:([\w.-]+):\s+["']?)?([\w.-]*)$`)
	})
)

// typingAt reads the text before the cursor. It fails where that ends in neither a key nor a plain value.
func typingAt(text string) (t typing, ok bool) {
	above := text[:strings.LastIndexByte(text, '\n')+1]
	line := text[strings.LastIndexByte(text, '\n')+1:]
	end := fieldEnd().FindStringSubmatch(line)
	if end == nil {
		return t, false
	}
	var open [][]string
	for _, step := range flowStep().FindAllStringSubmatch(line, -1) {
		steps := strings.Fields(step[1])
		switch step[2] {
		case "":
			open = open[:max(0, len(open)-1)]
		case "[":
			open = append(open, append(steps, ""))
		default:
			open = append(open, steps)
		}
	}
	return typing{slices.Concat(parentsOf(above, line), slices.Concat(open...)), end[1], end[2]}, true
}

// parentsOf returns the keys and items that a line is indented under.
func parentsOf(above, line string) (path []string) {
	start := lineStart().FindStringSubmatch(line)
	// A list's dash may stand level with its key.
	column := len(start[1])
	inList := start[2] != ""
	if inList {
		path = append(path, "")
	}
	for _, earlier := range slices.Backward(strings.Split(above, "\n")) {
		if words := strings.TrimSpace(earlier); words == "" || words[0] == '#' {
			continue
		}
		start = lineStart().FindStringSubmatch(earlier)
		indent := len(start[1])
		dash := len(start[2])
		key := start[3]
		if key != "" && (indent+dash < column || inList && indent+dash == column) {
			path = append(path, key)
			column = indent + dash
			inList = false
		}
		if dash > 0 && indent < column {
			path = append(path, "")
			column = indent
			inList = true
		}
		if column == 0 && !inList {
			break
		}
	}
	slices.Reverse(path)
	return path
}
