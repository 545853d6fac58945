package navigate

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/schema"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Completion is one value that could stand at a place.
type Completion struct {
	Label string
	// Value is the whole value, and Text is how it has to be written there.
	Value, Text string
	// Detail says what it means, where that is known.
	Detail string
}

// What is being typed seldom parses, so completion reads the lines themselves.
var (
	fieldLine   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[\s-]*\{?\s*([\w-]+):(?:\s|$)`) })
	valueBefore = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:(?:^|[\s{,])([\w-]+):\s+["']?|(CONFIG_FILE)=)([^\s"',{}]*)$`)
	})
)

// Completions returns the values that could stand at the place, the likeliest first, and the text that each replaces.
func (p *Place) Completions() (yamldoc.Span, []Completion) {
	line := p.at.File.LineAt(p.at.Start)
	before := p.at.File.Text[line.Start:max(line.Start, p.at.Start)]
	after := p.at.File.Text[p.at.Start:max(p.at.Start, line.End)]
	replaced := func(typed, ends string) yamldoc.Span {
		return p.at.File.Span(p.at.Start-len(typed), p.at.Start+strings.IndexAny(after+" ", ends))
	}
	if strings.Contains(" "+before, " #") {
		return p.at, nil
	}
	if p.schema == schema.Changelog && p.inConfigKeys(before) {
		return replaced(before[strings.LastIndexAny(before, " [,\"'")+1:], " ],\"'"), completions(p.configKeys())
	}
	if p.schema == "" {
		typed, found := p.argumentCompletions()
		return replaced(typed, " :=},\"')"), found
	}
	if typed, found := p.fieldCompletions(); len(found) > 0 {
		return replaced(typed, " :},\"'"), found
	}
	match := valueBefore().FindStringSubmatch(before)
	if p.schema != schema.Master || p.block == nil || match == nil {
		return p.at, nil
	}
	field := match[1] + match[2]
	typed := match[3]
	found := p.values(field, typed)
	// In a row with braces, a selector's brackets need quotes.
	if lead := strings.TrimSuffix(before, typed); strings.Contains(lead, "{") && strings.HasSuffix(lead, " ") {
		for i, c := range found {
			if strings.Contains(c.Text, "[") {
				found[i].Text = yamldoc.Quote(c.Text)
			}
		}
	}
	return replaced(typed, " },\"'"), found
}

func completions(values []string) []Completion {
	all := make([]Completion, len(values))
	for i, value := range values {
		all[i] = Completion{Label: value, Value: value, Text: value}
	}
	return all
}

// choiceCompletions quotes the choices that YAML would read as something else, such as off.
func (p *Place) choiceCompletions(choices []string) []Completion {
	all := completions(choices)
	for i, choice := range choices {
		if _, err := strconv.Atoi(choice); err != nil && !p.inScript() {
			all[i].Text = yamldoc.Scalar(choice)
		}
	}
	return all
}

// fieldCompletions returns the fields that the schema has at the place, or the choices of one, and how much of that is typed.
func (p *Place) fieldCompletions() (typed string, all []Completion) {
	t, ok := typingAt(p.at.File.Text[:p.at.Start])
	switch described := schema.Builtin(p.schema); {
	case !ok || len(t.path) == 0:
	case t.key != "":
		all = p.choiceCompletions(described.Choices(append(t.path, t.key)...))
	default:
		for _, name := range described.Fields(t.path...) {
			all = append(all, Completion{Label: name, Value: name, Text: name, Detail: described.Describe(append(t.path, name)...)})
		}
	}
	return t.typed, all
}

// inConfigKeys reports whether the nearest field at or above the place is an entry's open list of keys.
func (p *Place) inConfigKeys(before string) bool {
	if match := fieldLine().FindStringSubmatch(before); match != nil {
		return match[1] == "config-keys" && strings.Contains(before, "[") && !strings.Contains(before, "]")
	}
	above := p.at.File.Text[:p.at.Start-len(before)]
	for above != "" {
		line := p.at.File.LineAt(len(above) - 1)
		if match := fieldLine().FindStringSubmatch(line.Text()); match != nil {
			isItem := strings.HasPrefix(strings.TrimLeft(before, " "), "- ") || strings.Contains(line.Text(), "[")
			return match[1] == "config-keys" && isItem && !strings.Contains(p.at.File.Text[line.Start:p.at.Start], "]")
		}
		above = above[:strings.LastIndexByte(above[:len(above)-1], '\n')+1]
	}
	return false
}

// configKeys puts the configs that the change reaches first.
func (p *Place) configKeys() []string {
	var reached, others []string
	for _, key := range p.head.Keys() {
		if p.change != nil && p.change.Reaches(key) {
			reached = append(reached, key)
		} else {
			others = append(others, key)
		}
	}
	return append(reached, others...)
}

func (p *Place) values(field, typed string) []Completion {
	multinode, dir := p.recipeFields()
	switch field {
	case "runner":
		if runners := p.head.Runners(); runners != nil {
			return completions(runners.Labels)
		}
	case "srt-recipe-dir":
		var dirs []string
		for _, name := range p.recipesBelow(sweep.RecipeFolder(multinode)) {
			dirs = wording.AppendNew(dirs, path.Dir(name))
		}
		return completions(dirs)
	case "srt-recipe", "eval-srt-recipe":
		return p.pointers(path.Join(sweep.RecipeFolder(multinode), dir), "", typed)
	case "CONFIG_FILE":
		return p.pointers(sweep.RecipeFolder(true), "recipes/", typed)
	}
	return nil
}

// recipeFields returns the two fields that say where the config's recipes lie, also while it does not parse.
func (p *Place) recipeFields() (multinode bool, dir string) {
	if p.config != nil {
		return p.config.Multinode, p.config.RecipeDir.Value
	}
	for line := range strings.Lines(p.block.Text()) {
		if match := fieldLine().FindStringSubmatch(line); match != nil {
			switch value := yamldoc.NewFile("", line, nil).Whole().Value().Get(match[1]); match[1] {
			case "multinode":
				multinode, _ = value.Bool()
			case "srt-recipe-dir":
				dir = value.Text()
			}
		}
	}
	return multinode, dir
}

func (p *Place) recipesBelow(dir string) (names []string) {
	for _, name := range p.head.RecipePaths() {
		if rest, ok := strings.CutPrefix(name, dir+"/"); ok {
			names = append(names, rest)
		}
	}
	return names
}

// pointers returns the recipe files of a folder or, once a file and a colon are typed, its selectors.
func (p *Place) pointers(dir, prefix, typed string) []Completion {
	file, _, wantsSelector := strings.Cut(typed, ":")
	names := p.recipesBelow(dir)
	if !wantsSelector {
		for i := range names {
			names[i] = prefix + names[i]
		}
		return completions(names)
	}
	name := strings.TrimPrefix(file, prefix)
	if !slices.Contains(names, name) {
		return nil
	}
	var found []Completion
	for _, selector := range []string{"", "base"} {
		variants, _ := p.head.Recipes(sweep.RecipeRef{Path: path.Join(p.head.Root, dir, name), Selector: selector}) // a faulty file offers none
		for _, variant := range variants {
			if variant.Name != "" {
				found = append(found, Completion{Label: variant.Name, Value: file + ":" + variant.Name, Text: file + ":" + variant.Name})
			}
		}
	}
	return found
}
