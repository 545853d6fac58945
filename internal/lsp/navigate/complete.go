package navigate

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/schema"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Completion is one suggestion for the text at the cursor.
type Completion struct {
	Label string
	// Value is the suggested value, and Text is that value with any quotes that YAML needs at the cursor.
	Value, Text string
	// Detail describes the suggested value, and may be empty.
	Detail string
}

// Completions returns the values that can be inserted at the place, the likeliest first, and the span that each value replaces.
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
	if p.schema == "" {
		typed, found := p.argumentCompletions()
		return replaced(typed, " :=},\"')"), found
	}
	t, ok := scalarAt(p.at.File.Text[:p.at.Start])
	if !ok {
		return p.at, nil
	}
	if p.schema == schema.Changelog && t.key == "" && slices.Equal(t.path, configKeyPath) {
		return replaced(t.typed, " ],\"'"), completions(p.configKeys())
	}
	if found := p.fieldCompletions(t); len(found) > 0 {
		return replaced(t.typed, " :},\"'"), found
	}
	if p.schema != schema.Master || p.block == nil {
		return p.at, nil
	}
	typed, found := p.valueCompletions(t)
	return replaced(typed, " },\"'"), found
}

// valueCompletions returns the runners, recipe folders or recipes that a master's value can name, and the typed part of that name.
func (p *Place) valueCompletions(t typing) (typed string, found []Completion) {
	if _, typed, isSetting := strings.Cut(t.typed, "CONFIG_FILE="); isSetting {
		return typed, p.recipeReferences(sweep.RecipeFolder(true), "recipes/", typed)
	}
	found = p.values(t.key, t.typed)
	for i, c := range found {
		// In a row that is written in braces, a selector with brackets needs quotes.
		if t.inFlow && !t.quoted && strings.Contains(c.Text, "[") {
			found[i].Text = yamldoc.Quote(c.Text)
		}
	}
	return t.typed, found
}

func completions(values []string) []Completion {
	all := make([]Completion, len(values))
	for i, value := range values {
		all[i] = Completion{Label: value, Value: value, Text: value}
	}
	return all
}

// choiceCompletions returns a completion for each choice, and quotes a choice that YAML would not read as a string, such as off.
func (p *Place) choiceCompletions(choices []string) []Completion {
	all := completions(choices)
	for i, choice := range choices {
		if _, err := strconv.Atoi(choice); err != nil && !p.inScript() {
			all[i].Text = yamldoc.Scalar(choice)
		}
	}
	return all
}

// fieldCompletions returns the fields that the schema allows at the cursor, or the choices for the field whose value is being typed.
func (p *Place) fieldCompletions(t typing) (all []Completion) {
	if !t.isWord() || len(t.path) == 0 {
		return nil
	}
	described := schema.Builtin(p.schema)
	if t.key != "" {
		return p.choiceCompletions(described.Choices(append(t.path, t.key)...))
	}
	for _, name := range described.Fields(t.path...) {
		detail := described.Describe(append(t.path, name)...)
		all = append(all, Completion{Label: name, Value: name, Text: name, Detail: detail})
	}
	return all
}

// configKeys returns all config keys, starting with the configs that the change affects.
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
		return p.recipeReferences(path.Join(sweep.RecipeFolder(multinode), dir), "", typed)
	}
	return nil
}

// recipeFields returns the config's multinode and srt-recipe-dir, which locate its recipes. A config that does not parse is read line by line.
func (p *Place) recipeFields() (multinode bool, dir string) {
	if p.config != nil {
		return p.config.Multinode, p.config.RecipeDir.Value
	}
	for line := range strings.Lines(p.block.Text()) {
		name, _, _ := strings.Cut(strings.TrimSpace(line), ":")
		switch name {
		case "multinode":
			multinode = valueOfLine(line, name).IsTrue()
		case "srt-recipe-dir":
			dir = valueOfLine(line, name).Text()
		}
	}
	return multinode, dir
}

func valueOfLine(line, key string) yamldoc.Node {
	return yamldoc.NewFile("", line, nil).Whole().Value().Get(key)
}

func (p *Place) recipesBelow(dir string) (names []string) {
	for _, name := range p.head.RecipePaths() {
		if rest, ok := strings.CutPrefix(name, dir+"/"); ok {
			names = append(names, rest)
		}
	}
	return names
}

// recipeReferences returns the recipe files of a folder. Once a file's name and a colon are typed, it returns that file's selectors.
func (p *Place) recipeReferences(dir, prefix, typed string) []Completion {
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
		ref := sweep.RecipeRef{Path: path.Join(p.head.Root, dir, name), Selector: selector}
		variants, _ := p.head.Recipes(ref) // a recipe file with an error has no selectors to suggest
		for _, variant := range variants {
			if variant.Name != "" {
				value := file + ":" + variant.Name
				found = append(found, Completion{Label: variant.Name, Value: value, Text: value})
			}
		}
	}
	return found
}
