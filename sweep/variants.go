package sweep

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sweeplint/sweeplint/yamldoc"
)

const (
	overridePrefix = "override_"
	zipPrefix      = "zip_override_"
)

// A SelectorError says that a recipe file has no variant of that name.
type SelectorError struct {
	Selector string
	Variants []string
	// Illegal is set where no file could have it, since it has none of the allowed forms.
	Illegal bool
}

func (e *SelectorError) Error() string {
	if e.Illegal {
		return e.Selector + " is not a selector"
	}
	return "the file has no variant " + e.Selector
}

// A ZipError says that a zip block's lists do not make variants.
type ZipError struct {
	Block string
	// At is the odd list, or the block's key if it has no list.
	At     Span
	Reason string
}

func (e *ZipError) Error() string { return e.Block + " " + e.Reason }

// A selection is the variants that a selector picks, or why it picks none.
type selection struct {
	recipes []Recipe
	err     error
}

// A selectionKey names a selection: rows that share a recipe reference share its merged variants.
type selectionKey struct {
	path, selector string
	strict         bool
	defaults       Node
}

func (s *Snapshot) variants(ref RecipeRef, defaults Node) ([]Recipe, error) {
	if ref.Path == "" || s.File(ref.Path) == nil {
		return nil, ErrNoRecipeFile
	}
	picked := s.selections.Get(selectionKey{ref.Path, ref.Selector, !ref.IsSetting(), defaults}, func() (picked selection) {
		picked.recipes, picked.err = selectVariants(s.File(s.RealPath(ref.Path)).Whole(), ref, defaults)
		return picked
	})
	return slices.Clone(picked.recipes), picked.err
}

func selectVariants(file *Block, ref RecipeRef, defaults Node) ([]Recipe, error) {
	root := file.Value()
	baseKey, base := root.Field("base")
	switch {
	case file.Broken():
		return nil, ErrBrokenRecipe
	case root.Kind() != yamldoc.Mapping, base.Kind() != yamldoc.Absent && base.Kind() != yamldoc.Mapping:
		return nil, ErrNoMapping
	case base.Kind() == yamldoc.Absent && ref.Selector == "":
		return []Recipe{{root: yamldoc.Merge(defaults, root, false)}}, nil
	case base.Kind() == yamldoc.Absent:
		return nil, ErrNoBase
	}
	if key, version := root.Field("schema"); version.IsSet() {
		defaults = yamldoc.Merge(defaults, yamldoc.Compose(root, []yamldoc.Field{{Key: key, Value: version}}), false)
	}
	b := bundle{root, yamldoc.Merge(defaults, base, false)}
	if ref.Selector == "base" {
		return []Recipe{{"base", b.base, baseKey}}, nil
	}
	// Launchers hand a CONFIG_FILE selector to srt-slurm, which takes more forms than a master's validator.
	if !ref.IsSetting() && !isSelector(ref.Selector) {
		return nil, &SelectorError{Selector: ref.Selector, Variants: b.names(), Illegal: true}
	}
	return b.pick(ref.Selector)
}

// isSelector reports whether text is empty, a block with the index that a zip block needs, or a pattern.
func isSelector(text string) bool {
	block, index := splitIndex(text)
	name, zipped := strings.CutPrefix(block, zipPrefix)
	if !zipped {
		name = strings.TrimPrefix(block, overridePrefix)
	}
	isStray := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-*?", r)
	}
	if name == block || name == "" || strings.ContainsFunc(name, isStray) {
		return text == ""
	}
	return (index >= 0) == (zipped && !strings.ContainsAny(name, "*?"))
}

// splitIndex reads NAME[N]. The index is negative where there is none.
func splitIndex(selector string) (name string, index int) {
	name, rest, _ := strings.Cut(selector, "[")
	digits, closed := strings.CutSuffix(rest, "]")
	if number, err := strconv.ParseUint(digits, 10, 31); closed && err == nil {
		return name, int(number)
	}
	return selector, -1
}

// A bundle is a recipe file with a base and blocks that override it.
type bundle struct{ root, base Node }

// blocks returns the override blocks by name, and then the zip blocks.
func (b bundle) blocks() []yamldoc.Field {
	var blocks []yamldoc.Field
	for key, value := range b.root.Fields() {
		if strings.HasPrefix(key.Text(), overridePrefix) || strings.HasPrefix(key.Text(), zipPrefix) {
			blocks = append(blocks, yamldoc.Field{Key: key, Value: value})
		}
	}
	slices.SortFunc(blocks, func(a, b yamldoc.Field) int { return strings.Compare(a.Key.Text(), b.Key.Text()) })
	return blocks
}

// names returns the selector of each variant.
func (b bundle) names() []string {
	var names []string
	for _, block := range b.blocks() {
		if !strings.HasPrefix(block.Key.Text(), zipPrefix) {
			names = append(names, block.Key.Text())
			continue
		}
		length, _ := zipLength(block)
		for i := range length {
			names = append(names, indexed(block.Key.Text(), i))
		}
	}
	return names
}

func indexed(block string, index int) string { return fmt.Sprintf("%s[%d]", block, index) }

func (b bundle) pick(selector string) ([]Recipe, error) {
	pattern, index := splitIndex(selector)
	var recipes []Recipe
	for _, block := range b.blocks() {
		name := block.Key.Text()
		switch {
		case selector != "" && !matchesBlock(pattern, name):
		case block.Value.Kind() != yamldoc.Mapping:
			return nil, ErrNoMapping
		case strings.HasPrefix(name, zipPrefix):
			length, err := zipLength(block)
			if err != nil {
				return nil, err
			}
			for i := range length {
				if index < 0 || index == i {
					recipes = append(recipes, Recipe{indexed(name, i), withoutNulls(yamldoc.Merge(b.base, zipItem(block.Value, i), true)), block.Key})
				}
			}
		case index < 0:
			recipes = append(recipes, Recipe{name, yamldoc.Merge(b.base, block.Value, true), block.Key})
		}
	}
	if len(recipes) == 0 && selector != "" {
		return nil, &SelectorError{Selector: selector, Variants: b.names()}
	}
	return recipes, nil
}

// matchesBlock is Match with ? for any one character.
func matchesBlock(pattern, name string) bool {
	wanted, text := []rune(pattern), []rune(name)
	star, resume := -1, 0
	for at, next := 0, 0; at < len(text) || next < len(wanted); {
		switch {
		case next < len(wanted) && wanted[next] == '*':
			star, resume, next = next, at, next+1
		case at < len(text) && next < len(wanted) && (wanted[next] == '?' || wanted[next] == text[at]):
			at, next = at+1, next+1
		case star >= 0 && resume < len(text):
			resume++
			at, next = resume, star+1
		default:
			return false
		}
	}
	return true
}

// zipLength returns how many variants a zip block makes. Each of its lists is a column, and one with a single item repeats.
func zipLength(block yamldoc.Field) (int, error) {
	columns := zipColumns(block.Value)
	fault := func(at Node, format string, args ...any) (int, error) {
		return 0, &ZipError{block.Key.Text(), at.Span().FirstLine(), fmt.Sprintf(format, args...)}
	}
	if len(columns) == 0 {
		return fault(block.Key, "has no list to make variants from")
	}
	// The commonest length is taken as meant, so that the odd list is the one blamed.
	votes, usual := map[int]int{}, columns[0]
	for _, column := range columns {
		if length := column.Value.Len(); length > 1 {
			if votes[length]++; votes[length] > votes[usual.Value.Len()] {
				usual = column
			}
		}
	}
	for _, column := range columns {
		switch length := column.Value.Len(); {
		case length == 0:
			return fault(column.Value, "has an empty list under %s", column.Key.Text())
		case length > 1 && length != usual.Value.Len():
			return fault(column.Value, "has %d values under %s and %d under %s", length, column.Key.Text(), usual.Value.Len(), usual.Key.Text())
		}
	}
	return usual.Value.Len(), nil
}

func zipColumns(node Node) (columns []yamldoc.Field) {
	for key, value := range node.Fields() {
		if value.Kind() == yamldoc.List {
			columns = append(columns, yamldoc.Field{Key: key, Value: value})
		}
		columns = append(columns, zipColumns(value)...)
	}
	return columns
}

func zipItem(block Node, index int) Node {
	return block.Map(func(_, value Node) Node {
		if value.Kind() == yamldoc.List {
			return value.Item(min(index, value.Len()-1))
		}
		return zipItem(value, index)
	})
}

func withoutNulls(node Node) Node {
	return node.Map(func(_, value Node) Node {
		if !value.IsSet() {
			return Node{}
		}
		return withoutNulls(value)
	})
}
