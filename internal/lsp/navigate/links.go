package navigate

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/internal/support/wildcard"
	"github.com/sweeplint/sweeplint/schema"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// Definitions returns what the text at the place refers to: an entry's configs, a row's recipe variants or a runner's label.
// For a place in a recipe, it returns the rows that use the recipe.
func (p *Place) Definitions() []yamldoc.Span {
	var spans []yamldoc.Span
	switch {
	case p.pattern() != "":
		for _, block := range p.head.ConfigBlocks() {
			if block.Name != "" && wildcard.Match(p.pattern(), block.Name) {
				spans = append(spans, block.KeySpan())
			}
		}
	case p.config != nil && slices.Equal(p.path[1:], []string{"runner"}):
		spans = append(spans, p.head.Runners().LabelSpan(p.config.Runner.Value))
	case p.row != nil:
		spans = p.variants()
	case p.schema == "":
		return p.References()
	}
	return distinct(spans)
}

// variants returns the recipe variants of the place's row, or the row's script if the row has no recipes.
// If the place is on a recipe reference or a concurrency, only the variants for that reference or concurrency are returned.
func (p *Place) variants() (spans []yamldoc.Span) {
	if len(p.row.Recipes) == 0 && p.row.Script() != nil {
		return []yamldoc.Span{p.row.Script().Span(0, 0)}
	}
	onReference := slices.ContainsFunc(p.row.Recipes, func(ref sweep.RecipeRef) bool { return p.touches(ref.At) })
	concurrency, isNumber := p.node.Int()
	onPoint := isNumber && p.touches(p.row.ConcurrencySpan) && slices.Contains(p.row.Concurrencies, concurrency)
	for _, b := range p.row.Bindings() {
		switch {
		case onReference && !p.touches(b.Ref.At), onPoint && !slices.Contains(b.Concurrencies, concurrency):
		case b.Recipe.Node().IsSet():
			spans = append(spans, b.Recipe.Span())
		case b.Ref.Path != "" && p.head.File(b.Ref.Path) != nil:
			spans = append(spans, p.head.File(b.Ref.Path).Span(0, 0))
		}
	}
	return spans
}

// References returns what refers to the text at the place: the rows that use a variant, the configs that use a runner label, or the entries that name a config.
func (p *Place) References() []yamldoc.Span {
	var spans []yamldoc.Span
	switch {
	case p.schema == "":
		for _, b := range p.uses() {
			spans = append(spans, b.Ref.At)
		}
	case p.schema == schema.Runners && p.head.Runners().LabelSpan(p.node.Text()) == p.node.Span():
		for _, config := range p.head.Configs(p.head.Keys()) {
			if config.Runner.Value == p.node.Text() {
				spans = append(spans, config.Runner.Span())
			}
		}
	case p.onConfigKey():
		for _, entry := range p.head.Entries(p.head.EntryBlocks()) {
			if entry.Names(p.config.Key) {
				spans = append(spans, entry.KeyFor(p.config.Key).Span())
			}
		}
	}
	return distinct(spans)
}

// uses returns the bindings to the variant at a place in a recipe. Outside any override, it returns all bindings to the file.
func (p *Place) uses() (uses []sweep.Binding) {
	rows := p.head.RowsUsing(p.at.File.Path)
	override := yamldoc.Span{}
	if len(rows) == 0 {
		return nil
	}
	if key := p.topLevelKey(); strings.Contains(key.Text(), "override_") {
		override = key.Span()
	}
	for _, row := range rows {
		for _, b := range row.Bindings() {
			if b.Ref.Path != p.at.File.Path {
				continue
			}
			usesOverride := b.Err == nil && b.Recipe.Span() == override
			if override.File == nil || usesOverride {
				uses = append(uses, b)
			}
		}
	}
	return uses
}

func (p *Place) topLevelKey() (found yamldoc.Node) {
	for key := range p.at.File.Whole().Value().Fields() {
		if key.Span().Start <= p.at.Start && key.Span().Start >= found.Span().Start {
			found = key
		}
	}
	return found
}

func distinct(spans []yamldoc.Span) []yamldoc.Span {
	inFiles := slices.DeleteFunc(spans, func(span yamldoc.Span) bool { return span.File == nil })
	return sets.Distinct(inFiles, func(span yamldoc.Span) yamldoc.Span { return span })
}
