package carry

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A reference is a field through which a config reads a written value. A value has several references
// where an alias, a merge key, a symbolic link or a shared recipe leads to it.
type reference struct {
	config *sweep.Config
	// path is the names of the fields that lead to the value from the config or the recipe, joined by dots.
	path          string
	parent, value yamldoc.Node
	// inRecipe is set for a value of a recipe, and fragment if that recipe lies under srt-recipe-dir.
	inRecipe, fragment bool
}

// A referenceIndex has the references to the values of one file, by the values' places.
type referenceIndex map[yamldoc.Span][]reference

func (index referenceIndex) add(r reference) {
	at := r.value.Span()
	index[at] = append(index[at], r)
}

// sharing finds the references to a value. It reads each file once.
type sharing struct {
	snapshot *sweep.Snapshot
	masters  referenceIndex
	recipes  map[string]referenceIndex // by real path
}

// A decision says what becomes of a written value.
type decision struct {
	// text is the value's new text. It is empty if the value must stay.
	text string
	// wishes are the texts that the references ask for, without repeats. A reference that needs the value as it is asks for "".
	wishes []string
	// askers has the configs that ask for each wish.
	askers map[string][]*sweep.Config
	// objecting remembers the results of objectors, which every config that shares the value asks for.
	objecting map[string][]string
}

// decide rewrites a value only if all of its references ask for the same text.
// Every edit of an image, or of what follows an image, is decided here.
func decide(references []reference, wish func(reference) string) decision {
	d := decision{askers: map[string][]*sweep.Config{}, objecting: map[string][]string{}}
	for _, r := range references {
		text := wish(r)
		if d.askers[text] == nil {
			d.wishes = append(d.wishes, text)
		}
		d.askers[text] = append(d.askers[text], r.config)
	}
	if len(d.wishes) == 1 {
		d.text = d.wishes[0]
	}
	return d
}

// objectors returns the keys of the configs that ask for another text.
func (d decision) objectors(text string) []string {
	keys, known := d.objecting[text]
	if known {
		return keys
	}
	seen := map[*sweep.Config]bool{}
	for _, wish := range d.wishes {
		for _, config := range d.askers[wish] {
			if wish != text && !seen[config] {
				seen[config] = true
				keys = append(keys, config.Key)
			}
		}
	}
	d.objecting[text] = slices.Clip(keys)
	return d.objecting[text]
}

// inMaster returns the references to a value of a config.
func (s *sharing) inMaster(own reference) []reference {
	if own.config.Block.Standalone() {
		return []reference{own}
	}
	if s.masters == nil {
		s.masters = s.indexMasters()
	}
	return s.masters[own.value.Span()]
}

// indexMasters covers only the configs with an anchor or an alias, since no other can share a value.
func (s *sharing) indexMasters() referenceIndex {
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
func (s *sharing) inRecipe(b sweep.Binding, value yamldoc.Node) []reference {
	file := s.snapshot.RealPath(b.Ref.Path)
	if value.Span().File.Path != file {
		return nil
	}
	if s.recipes[file] == nil {
		s.recipes[file] = s.indexRecipe(file)
	}
	return s.recipes[file][value.Span()]
}

func (s *sharing) indexRecipe(file string) referenceIndex {
	bound, unbound := s.usersOf(file)
	// Most values never follow an image. Leaving them out keeps the index small.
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
				index.add(reference{b.Row.Config, strings.Join(path, "."), parent, value, true, b.Ref.IsFragment()})
			}
		})
	}
	// A row that cannot be bound may mean any part of the file.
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

// usersOf returns the bindings to a recipe file, one for each config and variant.
func (s *sharing) usersOf(file string) (bound, unbound []sweep.Binding) {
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
			// A row that no variant fits still has the nearest one as its recipe.
			bound = append(bound, b)
			if b.Err != nil {
				unbound = append(unbound, b)
			}
		}
	}
	return bound, unbound
}
