package sweep

import (
	"cmp"
	"errors"
	"path"
	"slices"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// A Recipe is one variant of a recipe file: its base with one override laid
// over it and, once it is bound, the shared defaults beneath. Each of its values
// stands where it was written.
type Recipe struct {
	Name string // the selector that picks it; empty for a file without variants

	root Node
	key  Node // of the variant's block
}

// Node returns the whole recipe. It is absent for the zero Recipe.
func (r Recipe) Node() Node { return r.root }

// Get returns the value that the variant gives a field.
func (r Recipe) Get(path ...string) Node { return r.root.Get(path...) }

// Span returns where the variant is defined: its block's key, or the file's first field.
func (r Recipe) Span() Span { return cmp.Or(r.key.Span(), r.root.Span().FirstLine()) }

// SpanOf returns where a field's value stands or, if it has none or is a mapping, the nearest key around it.
func (r Recipe) SpanOf(path ...string) Span {
	at, node := r.Span(), r.root
	for _, name := range path {
		key, value := node.Field(name)
		if key.Kind() == yamldoc.Absent {
			return at
		}
		at, node = key.Span(), value
	}
	if node.IsSet() && node.Kind() < yamldoc.List {
		return node.Span().FirstLine()
	}
	return at
}

// Reasons for which a recipe reference gives no recipe. Others are a *SelectorError, *ZipError, *CountError or *FitError.
var (
	ErrNoRecipeFile = errors.New("the file does not exist")
	ErrBrokenRecipe = errors.New("the file does not parse")
	ErrNoMapping    = errors.New("the file, or one of its blocks, is not a mapping")
	ErrNoBase       = errors.New("the file has no top-level base, which a selector needs")
)

// Recipes returns the variants that ref selects, without shared defaults: all of the file's, if it has no selector.
func (s *Snapshot) Recipes(ref RecipeRef) ([]Recipe, error) {
	picked := s.selectVariants(ref, Node{})
	if picked.err == nil && len(picked.recipes) == 0 {
		ref.Selector = "base"
		picked = s.selectVariants(ref, Node{})
	}
	return slices.Clone(picked.recipes), picked.err
}

// DefaultsFolder holds the shared defaults, below the project's root.
const DefaultsFolder = "configs/srt-recipes"

// DefaultsPaths returns the files of shared defaults that go beneath a recipe reference's recipe, the lowest first.
// They need not exist.
func (r *Row) DefaultsPaths(ref RecipeRef) []string {
	if !ref.IsFragment() || r.Scenario.Type == VideoGeneration {
		return nil
	}
	names := []string{"fixed-sequence-single.yaml"}
	if r.Scenario.Type == AgenticCoding {
		names[0] = "agentic.yaml"
	} else if r.Config.Multinode {
		names[0] = "fixed-sequence-multi.yaml"
	}
	if telemetry := r.telemetryDefaults(); telemetry != "" && !ref.IsEval() {
		names = append(names, telemetry)
	}
	for i, name := range names {
		names[i] = path.Join(r.Config.snapshot.Root, DefaultsFolder, name)
	}
	return names
}

// telemetryDefaults names the file for a run that measures power: any on one node, and on several wherever the cluster can.
func (r *Row) telemetryDefaults() string {
	runners, label := r.Config.snapshot.Runners(), r.Config.Runner.Value
	switch {
	case !r.Config.Multinode:
	case r.Field("power") == "" && !runners.srtSetting(label, "extra", "default_gpu_exporter").IsSet():
		return ""
	case runners.srtSetting(label, "power-exporter-port").IsSet():
		return "telemetry-dcgm.yaml"
	}
	return "telemetry-native.yaml"
}

// defaults merges the shared defaults of a recipe reference. Files that are absent add nothing.
func (r *Row) defaults(ref RecipeRef) (Node, error) {
	s := r.Config.snapshot
	var merged Node
	for _, name := range r.DefaultsPaths(ref) {
		switch file := s.File(name); {
		case file == nil:
		case file.Whole().Broken():
			return Node{}, ErrBrokenDefaults
		default:
			under := merged
			merged = s.mergedDefaults.Get([2]Node{under, file.Whole().Value()}, func() Node { return yamldoc.Merge(under, file.Whole().Value(), false) })
		}
	}
	return merged, nil
}

// ErrBrokenDefaults says that a row cannot be bound, because a file of its shared defaults does not parse.
var ErrBrokenDefaults = errors.New("its shared defaults do not parse")
