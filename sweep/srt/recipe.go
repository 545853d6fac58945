package srt

import (
	"cmp"
	"errors"
	"slices"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Recipe is one variant of a recipe file: the base block merged with one override and, once the recipe is bound
// to a row, with the shared defaults. Each value keeps its position in the file where it was written.
type Recipe struct {
	Name string // the variant's selector; empty for a file without variants

	root yamldoc.Node
	key  yamldoc.Node // the key of the variant's block
}

// Node returns the whole recipe. It is absent for the zero Recipe.
func (r Recipe) Node() yamldoc.Node { return r.root }

// Get returns the value that the variant gives a field.
func (r Recipe) Get(path ...string) yamldoc.Node { return r.root.Get(path...) }

// Span returns where the variant is defined: its block's key, or the file's first field.
func (r Recipe) Span() yamldoc.Span { return cmp.Or(r.key.Span(), r.root.Span().FirstLine()) }

// SpanOf returns the position of a field's scalar value. For any other value it returns the field's key,
// and for a missing field the nearest enclosing key.
func (r Recipe) SpanOf(path ...string) yamldoc.Span {
	at := r.Span()
	node := r.root
	for _, name := range path {
		key, value := node.Field(name)
		if key.Kind() == yamldoc.Absent {
			return at
		}
		at = key.Span()
		node = value
	}
	if node.IsSet() && node.Kind() < yamldoc.List {
		return node.Span().FirstLine()
	}
	return at
}

// Errors for a recipe reference that leads to no recipe. Other such errors are *SelectorError, *ZipError, *FitError and *sweep.CountError.
var (
	ErrNoRecipeFile = errors.New("the file does not exist")
	ErrBrokenRecipe = errors.New("the file does not parse")
	ErrNoMapping    = errors.New("the file, or one of its blocks, is not a mapping")
	ErrNoBase       = errors.New("the file has no top-level base, which a selector needs")
)

// DefaultsFolder is the folder of the recipes' shared defaults, relative to the project's root.
const DefaultsFolder = "configs/srt-recipes"

// Services returns the recipe's services that are not switched off.
func (r Recipe) Services() []yamldoc.Node {
	return slices.DeleteFunc(r.Get("services").Items(), func(service yamldoc.Node) bool {
		on, stated := service.Get("enabled").Bool()
		return stated && !on
	})
}

// EachText visits every text value of the recipe.
func (r Recipe) EachText(visit func(yamldoc.Node)) { eachText(r.root, visit) }

func eachText(node yamldoc.Node, visit func(yamldoc.Node)) {
	if node.Kind() == yamldoc.String {
		visit(node)
	}
	for _, value := range node.Fields() {
		eachText(value, visit)
	}
	for _, item := range node.Items() {
		eachText(item, visit)
	}
}
