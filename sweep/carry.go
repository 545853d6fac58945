package sweep

import (
	"slices"
	"strings"
)

// ImageMoves are the configs whose images are rewritten together.
type ImageMoves map[*Config]imageMove

// An imageMove is the new text of one of a config's images.
type imageMove struct {
	field, from, to string
	// next is the move of another image of the same config, such as its PREFILL_IMAGE.
	next *imageMove
}

// Add notes that a use is to be written as text. Its Image is what the recipes still name, which may be older than its Text.
func (m ImageMoves) Add(use ImageUse, text string) {
	move := imageMove{field: use.Field, from: use.Text, to: text}
	if other, ok := m[use.Config]; ok {
		move.next = &other
	}
	m[use.Config] = move
}

// textOf returns how a use is written after the moves, and whether it is among them.
func (m ImageMoves) textOf(use ImageUse) (string, bool) {
	first := m[use.Config]
	for move := &first; move != nil; move = move.next {
		if move.field == use.Field && move.from == use.Text {
			return move.to, true
		}
	}
	return use.Text, false
}

// anyImage reports whether test holds for the text of one of a config's images, after the moves.
func (m ImageMoves) anyImage(c *Config, test func(text string) bool) bool {
	return slices.ContainsFunc(c.Images(), func(use ImageUse) bool {
		text, _ := m.textOf(use)
		return test(text)
	})
}

// Carry returns the edits that write an added image wherever the config's recipes name it, since upstream
// wants the two equal to the letter. A value that another config needs as it is stays so, and is returned as held.
func (m ImageMoves) Carry(use ImageUse) (edits []Edit, held []Span) {
	to, moving := m.textOf(use)
	if !moving {
		return nil, nil
	}
	c := use.Config
	follows := func(other *Config) bool { return m.anyImage(other, func(text string) bool { return text == to }) }
	for _, b := range c.Bindings() {
		for _, value := range m.copiesOf(use, b) {
			text := to
			// An identity is a registry's reference, and keeps its slash beside a config in enroot's spelling.
			if value == b.Recipe.Get(identityImagePath...) && value != b.Recipe.Get(containerPath...) && !strings.Contains(value.Text(), "#") {
				text = strings.Replace(text, "#", "/", 1)
			}
			at, found := value.Find(value.Text())
			switch {
			case value.Text() == text, slices.Contains(held, at), slices.ContainsFunc(edits, func(edit Edit) bool { return edit.At == at }):
			case !found || c.snapshot.recipeValueIsNeeded(b, value, follows):
				held = append(held, at)
			default:
				edits = append(edits, Edit{at, text})
			}
		}
	}
	return edits, held
}

var identityImagePath = []string{"identity", "container", "image"}

// copiesOf returns the values of a bound recipe that name a use's image. One without a slash is an alias, and no copy.
func (m ImageMoves) copiesOf(use ImageUse, b Binding) (copies []Node) {
	b.Recipe.eachContainer(func(value Node) {
		named, err := ParseImage(value.Text())
		if err != nil || !strings.Contains(value.Text(), "/") {
			return
		}
		if value == b.Recipe.Get(containerPath...) || value == b.Recipe.Get(identityImagePath...) {
			// Under srt-recipe-dir these two are refused, whatever they say.
			if use.Field == "image" && !b.Ref.IsFragment() && named.Same(use.Image) {
				copies = append(copies, value)
			}
		} else if named.SameBuild(use.Image) && !m.keeps(use.Config, named) {
			copies = append(copies, value)
		}
	})
	return copies
}

// keeps reports whether a config still names an image after the moves, as in a PREFILL_IMAGE that stays.
func (m ImageMoves) keeps(c *Config, image Image) bool {
	return slices.ContainsFunc(c.Images(), func(use ImageUse) bool {
		_, moving := m.textOf(use)
		return !moving && use.Err == nil && use.Image.SameBuild(image)
	})
}

// eachContainer visits the values that may name an image: the model's, the identity's, a role's, the frontend's or a service's.
func (r Recipe) eachContainer(visit func(Node)) {
	var walk func(Node)
	walk = func(node Node) {
		for _, item := range node.Items() {
			walk(item)
		}
		for key, value := range node.Fields() {
			switch name := key.Text(); {
			case name == "args", name == "env":
			case value.Text() != "" && (name == "container" || name == "image" || name == "container_image"):
				visit(value)
			default:
				walk(value)
			}
		}
	}
	walk(r.root)
}

// recipeValueIsNeeded reports whether a value of a bound recipe also reaches a config that does not follow its edit.
// That config may get to it through a symbolic link, or in another field through an alias.
func (s *Snapshot) recipeValueIsNeeded(b Binding, value Node, follows func(*Config) bool) bool {
	file := s.RealPath(b.Ref.Path)
	if value.Span().File.Path != file {
		return true // it is a shared default, which every config gets
	}
	return slices.ContainsFunc(s.RowsUsing(b.Ref.Path), func(row *Row) bool {
		return row.Config != b.Row.Config && !follows(row.Config) && slices.ContainsFunc(row.Bindings(), func(other Binding) bool {
			// A row that cannot be bound may mean any part of the file.
			return s.RealPath(other.Ref.Path) == file && (other.Err != nil || holdsSpan(other.Recipe.root, value.Span()))
		})
	})
}

// holdsSpan reports whether a node, or a value within it, is written at a place.
func holdsSpan(node Node, at Span) bool {
	if node.Text() != "" {
		return node.Span() == at
	}
	for _, value := range node.Fields() {
		if holdsSpan(value, at) {
			return true
		}
	}
	return slices.ContainsFunc(node.Items(), func(item Node) bool { return holdsSpan(item, at) })
}

// configsSharing returns the configs that have a value of a master, which are several where an alias or a merge key leads to it.
func (s *Snapshot) configsSharing(own *Config, value Node) []*Config {
	if !strings.Contains(value.Span().File.Text, "&") {
		return []*Config{own}
	}
	return slices.DeleteFunc(s.Configs(s.keys), func(c *Config) bool { return !holdsSpan(c.Node, value.Span()) })
}
