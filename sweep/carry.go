package sweep

import (
	"slices"
	"strings"
)

// ImageMoves are the configs whose images are rewritten together.
type ImageMoves map[*Config]imageMove

type imageMove struct {
	from Image // what its recipes say
	to   string
}

// Add notes that a config's image is to be written as text. Images in settings have no copy in a recipe.
func (m ImageMoves) Add(use ImageUse, text string) {
	if use.Field == "image" {
		m[use.Config] = imageMove{use.Image, text}
	}
}

// Carry returns the edits that write an added image into the CONFIG_FILE recipes that name it, since upstream
// wants the two equal to the letter. A value that another config needs as it is stays so, and is returned as held.
func (m ImageMoves) Carry(use ImageUse) (edits []Edit, held []Span) {
	c := use.Config
	move, moving := m[c]
	if !moving || use.Field != "image" || c.RecipeDir.Value != "" {
		return nil, nil
	}
	for _, b := range c.Bindings() {
		for _, field := range [][]string{containerPath, {"identity", "container", "image"}} {
			node, text := b.Recipe.Get(field...), move.to
			// An identity is a registry's reference, and keeps its slash beside a config in enroot's spelling.
			if field[0] == "identity" && !strings.Contains(node.Text(), "#") {
				text = strings.Replace(text, "#", "/", 1)
			}
			named, err := ParseImage(node.Text())
			if !b.Ref.IsSetting() || err != nil || !strings.Contains(node.Text(), "/") || !named.Same(move.from) || node.Text() == text {
				continue
			}
			at, found := node.Find(node.Text())
			switch {
			case slices.Contains(held, at), slices.Contains(edits, Edit{at, text}):
			case !found || c.snapshot.needsAsItIs(b.Ref.Path, node, field, move.to, m):
				held = append(held, at)
			default:
				edits = append(edits, Edit{at, text})
			}
		}
	}
	return edits, held
}

// needsAsItIs reports whether a config that will not have the image binds this very value of a recipe.
func (s *Snapshot) needsAsItIs(recipe string, value Node, field []string, image string, moves ImageMoves) bool {
	return slices.ContainsFunc(s.RowsUsing(recipe), func(row *Row) bool {
		wants := strings.TrimSpace(row.Config.Image.Value)
		if move, moving := moves[row.Config]; moving {
			wants = move.to
		}
		return wants != image && slices.ContainsFunc(row.Bindings(), func(b Binding) bool { return b.Recipe.Get(field...) == value })
	})
}
