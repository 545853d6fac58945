package carry

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A reference is a field through which a config reads a value in a file. A value has several references
// if an alias, a merge key, a symbolic link or a shared recipe leads to the value.
type reference struct {
	config *sweep.Config
	// path is the names of the fields that lead to the value from the config or the recipe, joined by dots.
	path          string
	parent, value yamldoc.Node
	// inRecipe is set if the value is in a recipe, and fragment is set if that recipe lies under srt-recipe-dir.
	inRecipe, fragment bool
}

// A referenceIndex maps the position of each value in a file to the value's references.
type referenceIndex map[yamldoc.Span][]reference

func (index referenceIndex) add(r reference) {
	at := r.value.Span()
	index[at] = append(index[at], r)
}

// A referenceFinder finds the references to a value. It indexes each file once.
type referenceFinder struct {
	snapshot *sweep.Snapshot
	masters  referenceIndex
	recipes  map[string]referenceIndex // by the recipe's path with symbolic links resolved
}

// inMaster returns the references to a value of a config.
func (s *referenceFinder) inMaster(own reference) []reference {
	if own.config.Block.Standalone() {
		return []reference{own}
	}
	if s.masters == nil {
		s.masters = s.indexMasters()
	}
	return s.masters[own.value.Span()]
}

// indexMasters indexes only the configs with an anchor or an alias, since no other config can share a value.
func (s *referenceFinder) indexMasters() referenceIndex {
	index := referenceIndex{}
	for _, key := range s.snapshot.Keys() {
		if s.snapshot.ConfigBlock(key).Standalone() {
			continue
		}
		config := s.snapshot.Config(key)
		config.Node.EachScalar(func(path []string, parent, value yamldoc.Node) {
			index.add(reference{config: config, path: strings.Join(path, "."), parent: parent, value: value})
		})
	}
	return index
}

// inRecipe returns the references to a container or a version of a bound recipe.
// It returns none for a value of the shared defaults, which every config reads.
func (s *referenceFinder) inRecipe(b sweep.Binding, value yamldoc.Node) []reference {
	file := s.snapshot.RealPath(b.Ref.Path)
	if value.Span().File.Path != file {
		return nil
	}
	if s.recipes[file] == nil {
		s.recipes[file] = s.indexRecipe(file)
	}
	return s.recipes[file][value.Span()]
}

func (s *referenceFinder) indexRecipe(file string) referenceIndex {
	bound, unbound := s.usersOf(file)
	// Index only containers and framework versions. Other values never change with an image, and would make the index large.
	editable := referenceIndex{}
	for _, b := range bound {
		b.Recipe.Node().EachScalar(func(path []string, parent, value yamldoc.Node) {
			mayFollow := srt.IsContainerPath(path) || slices.Contains(path, "frameworks")
			if mayFollow && editable[value.Span()] == nil {
				editable.add(reference{path: strings.Join(path, "."), parent: parent, value: value, inRecipe: true})
			}
		})
	}
	index := referenceIndex{}
	for _, b := range bound {
		b.Recipe.Node().EachScalar(func(path []string, parent, value yamldoc.Node) {
			if editable[value.Span()] != nil {
				index.add(reference{
					config:   b.Row.Config,
					path:     strings.Join(path, "."),
					parent:   parent,
					value:    value,
					inRecipe: true,
					fragment: b.Ref.IsFragment(),
				})
			}
		})
	}
	// A row that cannot be bound may use any part of the recipe file, so the row counts as a reader of every value.
	for _, b := range unbound {
		for _, references := range editable {
			r := references[0]
			r.config = b.Row.Config
			r.fragment = b.Ref.IsFragment()
			index.add(r)
		}
	}
	return index
}

// usersOf returns the bindings to a recipe file, one for each config and variant. The failed bindings are also returned as unbound.
func (s *referenceFinder) usersOf(file string) (bound, unbound []sweep.Binding) {
	type user struct {
		config  *sweep.Config
		variant yamldoc.Node
		failed  bool
	}
	seen := map[user]bool{}
	for _, row := range s.snapshot.RowsUsing(file) {
		for _, b := range row.Bindings() {
			key := user{row.Config, b.Recipe.Node(), b.Err != nil}
			if seen[key] || s.snapshot.RealPath(b.Ref.Path) != file {
				continue
			}
			seen[key] = true
			// A failed binding is listed as bound too, because a row that no variant fits has the nearest variant as its recipe.
			bound = append(bound, b)
			if b.Err != nil {
				unbound = append(unbound, b)
			}
		}
	}
	return bound, unbound
}
