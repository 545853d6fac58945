package carry

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// Moves are the images that are rewritten together. They decide which shared values can follow.
// They are not safe for concurrent use.
type Moves struct {
	change  *diff.Change
	sharing sharing
	texts   map[imagePlace]string

	// These are worked out on demand, and forgotten when a move is added.
	decisions map[yamldoc.Span]decision
	moves     map[*sweep.Config][]imageMove
	versions  map[*sweep.Config][]StaleVersion
}

// An imagePlace is an image of a config. Through an alias, several configs may have an image at one place.
type imagePlace struct {
	config *sweep.Config
	at     yamldoc.Span
}

// An imageMove is one of a config's images, with the text that it has after the moves.
type imageMove struct {
	use  sweep.ImageUse
	text string
	to   imageref.Image
	// from are the images that the recipes may still name: the head's, and the base's if the change has replaced it.
	from []imageref.Image
	// changes is set if the moves or the change give the image a new text.
	changes bool
}

// replaces reports whether the move's text may be written over an image in a recipe.
// An image that does not change accepts only its own spelling and pin there.
func (move imageMove) replaces(named imageref.Image, same func(a, b imageref.Image) bool) bool {
	if !move.changes {
		return named.Name() == move.to.Name() && cmp.Or(named.Digest, move.to.Digest) == move.to.Digest
	}
	return slices.ContainsFunc(move.from, func(from imageref.Image) bool { return same(from, named) })
}

// A Held is a value that does not follow an image, because other configs need it as it is.
type Held struct {
	At yamldoc.Span
	// Keys are those configs. There are none for a shared default, or for a value that cannot be edited in place.
	Keys []string
}

// NewMoves starts with the images that the change has already replaced in the masters. The change may be nil.
func NewMoves(head *sweep.Snapshot, change *diff.Change) *Moves {
	return &Moves{
		change: change, sharing: sharing{snapshot: head, recipes: map[string]referenceIndex{}}, texts: map[imagePlace]string{},
		decisions: map[yamldoc.Span]decision{}, moves: map[*sweep.Config][]imageMove{}, versions: map[*sweep.Config][]StaleVersion{},
	}
}

// Add notes that an image is to be written as text.
func (m *Moves) Add(use sweep.ImageUse, text string) {
	m.texts[imagePlace{use.Config, use.At}] = text
	clear(m.decisions)
	clear(m.moves)
	clear(m.versions)
}

// SharedWith returns the keys of the configs that keep an added image from being written.
// They read the same line of the master, and do not get the same text.
func (m *Moves) SharedWith(use sweep.ImageUse) []string {
	text, added := m.texts[imagePlace{use.Config, use.At}]
	if !added {
		return nil
	}
	return m.decideImage(use).objectors(text)
}

func (m *Moves) decideImage(use sweep.ImageUse) decision {
	return m.decided(use.Node, func() decision {
		own := reference{config: use.Config, path: "image", value: use.Node}
		return decide(m.sharing.inMaster(own), func(r reference) string {
			if r.path != "image" && !strings.HasSuffix(r.path, "additional-settings") {
				return use.Text
			}
			return cmp.Or(m.texts[imagePlace{r.config, use.At}], use.Text)
		})
	})
}

func (m *Moves) decided(value yamldoc.Node, work func() decision) decision {
	d, known := m.decisions[value.Span()]
	if !known {
		d = work()
		m.decisions[value.Span()] = d
	}
	return d
}

// textOf returns how an image is written after the moves.
func (m *Moves) textOf(use sweep.ImageUse) string {
	if _, added := m.texts[imagePlace{use.Config, use.At}]; !added {
		return use.Text
	}
	return cmp.Or(m.decideImage(use).text, use.Text)
}

// movesOf returns all valid images of a config, also those that stay.
func (m *Moves) movesOf(c *sweep.Config) []imageMove {
	moves, known := m.moves[c]
	if known {
		return moves
	}
	uses := c.Images()
	for _, use := range uses {
		text := m.textOf(use)
		to, err := imageref.Parse(text)
		if err != nil {
			continue
		}
		move := imageMove{use: use, text: text, to: to, from: m.replacedBy(use, uses)}
		move.changes = text != use.Text || len(move.from) > 0 || m.isNew(c)
		if use.Err == nil {
			move.from = append(move.from, use.Image)
		}
		moves = append(moves, move)
	}
	m.moves[c] = moves
	return moves
}

// replacedBy returns the images that the base has in a use's field, and that the head no longer has there.
func (m *Moves) replacedBy(use sweep.ImageUse, uses []sweep.ImageUse) (replaced []imageref.Image) {
	before := m.before(use.Config)
	if before == nil {
		return nil
	}
	for _, old := range before.Images() {
		kept := func(now sweep.ImageUse) bool { return now.Field == old.Field && now.Image == old.Image }
		if old.Err == nil && old.Field == use.Field && !slices.ContainsFunc(uses, kept) {
			replaced = append(replaced, old.Image)
		}
	}
	return replaced
}

func (m *Moves) isNew(c *sweep.Config) bool { return m.change != nil && m.before(c) == nil }

func (m *Moves) before(c *sweep.Config) *sweep.Config {
	if m.change == nil {
		return nil
	}
	return m.change.Before(c.Key)
}

// Edits returns the edits that write an added image in its config, and wherever the config's recipes name it, since upstream
// wants the two equal to the letter. There are none if the image is shared or cannot be edited in place.
func (m *Moves) Edits(use sweep.ImageUse) (edits []sweep.Edit, held []Held) {
	text, added := m.texts[imagePlace{use.Config, use.At}]
	edits = use.Replace(text)
	if !added || edits == nil || len(m.SharedWith(use)) > 0 {
		return nil, nil
	}
	carried, held := m.Carry(use)
	return append(edits, carried...), held
}

// Carry is Edits without the edit of the config. It also serves an image that only the change has replaced.
func (m *Moves) Carry(use sweep.ImageUse) (edits []sweep.Edit, held []Held) {
	seen := map[yamldoc.Span]bool{}
	for _, b := range use.Config.Bindings() {
		for _, container := range b.Recipe.Containers() {
			own := reference{config: use.Config, path: container.Path, value: container.Node, inRecipe: true, fragment: b.Ref.IsFragment()}
			move, follows := m.moveFollowedBy(own)
			old := container.ImageText()
			at, found := container.Node.Find(old)
			isOfOtherField := container.RepeatsConfigImage() && use.Field != "image"
			if !follows || !move.changes || move.text != m.textOf(use) || isOfOtherField || seen[at] {
				continue
			}
			wish := m.containerWish(own)
			if wish == old {
				continue
			}
			seen[at] = true
			switch d := m.decideContainer(b, container); {
			case !found || d.text == "":
				held = append(held, Held{at, d.objectors(wish)})
			case d.text != old:
				edits = append(edits, sweep.Edit{At: at, Text: d.text})
			}
		}
	}
	return edits, held
}

func (m *Moves) decideContainer(b sweep.Binding, container srt.Container) decision {
	return m.decided(container.Node, func() decision {
		references := m.sharing.inRecipe(b, container.Node)
		// Where the identity is an alias of the model's container, the spelling of the container that runs counts.
		if slices.ContainsFunc(references, func(r reference) bool { return r.path == srt.ModelContainer }) {
			references = slices.Clone(references)
			for i := range references {
				references[i].path = strings.Replace(references[i].path, srt.IdentityContainer, srt.ModelContainer, 1)
			}
		}
		d := decide(references, m.containerWish)
		if old, err := container.Image(); err == nil && d.text == "" {
			d.text = plainestSpelling(d.wishes, old)
		}
		return d
	})
}

// plainestSpelling serves configs that all leave an old image for one new image, but spell or pin it differently.
// It returns the text that every runner can import: without a digest, and with enroot's #. It returns "" for any other wishes.
func plainestSpelling(wishes []string, old imageref.Image) string {
	var images []imageref.Image
	for _, text := range wishes {
		wished, err := imageref.Parse(text)
		differs := func(other imageref.Image) bool { return !wished.SameBuild(other) }
		if err != nil || wished.Same(old) || slices.ContainsFunc(images, differs) {
			return ""
		}
		images = append(images, wished)
	}
	if len(wishes) == 0 {
		return ""
	}
	return slices.MinFunc(wishes, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
}

// containerWish returns the text that a reference asks for, or "" if it needs the value as it is.
func (m *Moves) containerWish(r reference) string {
	move, follows := m.moveFollowedBy(r)
	// A config that the change adds has no results that depend on the old container, and needs its own image there.
	isNewUser := m.isNew(r.config) && srt.Container{Path: r.path}.RepeatsConfigImage()
	if !follows && !isNewUser {
		return ""
	}
	// An identity is a registry's reference, and keeps its slash beside a config in enroot's spelling.
	if r.path == srt.IdentityContainer && !strings.Contains(r.value.Text(), "#") {
		return strings.Replace(move.text, "#", "/", 1)
	}
	return move.text
}

// moveFollowedBy returns the image of a config that a value of its recipe is a copy of.
// For the model's and the identity's container it returns the config's own image, also if the value is no copy.
func (m *Moves) moveFollowedBy(r reference) (imageMove, bool) {
	container := srt.Container{Path: r.path, Node: r.value}
	named, err := container.Image()
	if err != nil || !srt.IsContainerPath(strings.Split(r.path, ".")) || m.mustStay(r.config) {
		return imageMove{}, false
	}
	moves := m.movesOf(r.config)
	if container.RepeatsConfigImage() {
		// Under srt-recipe-dir these two are refused, whatever they say.
		if r.fragment || len(moves) == 0 || moves[0].use.Field != "image" {
			return imageMove{}, false
		}
		return moves[0], moves[0].replaces(named, imageref.Image.Same)
	}
	var followed []imageMove
	for _, move := range moves {
		if move.replaces(named, imageref.Image.SameBuild) {
			followed = append(followed, move)
		}
	}
	if len(followed) == 0 {
		return imageMove{}, false
	}
	// If the config keeps the image in another field, such as PREFILL_IMAGE, the container may be meant to stay too.
	stays := slices.IndexFunc(followed, func(move imageMove) bool { return move.to.SameBuild(named) })
	return followed[max(stays, 0)], true
}

// mustStay reports whether an append-only entry needs a config's recipes to stay as they are, to the letter.
// A config whose image changes has broken that already.
func (m *Moves) mustStay(c *sweep.Config) bool {
	changes := func(move imageMove) bool { return move.changes }
	return m.change != nil && !slices.ContainsFunc(m.movesOf(c), changes) && m.change.Changelog().AppendsTo(c.Key)
}
