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

// Moves is a set of image replacements that are made together. The whole set determines which shared values can be updated.
// Moves is not safe for concurrent use.
type Moves struct {
	change *diff.Change
	finder referenceFinder
	texts  map[imagePlace]string

	// Results that are computed on demand. Add clears these caches.
	decisions map[yamldoc.Span]decision
	moves     map[*sweep.Config][]imageMove
	versions  map[*sweep.Config][]StaleVersion
}

// An imagePlace identifies an image of a config. Through a YAML alias, several configs may have their image at the same position.
type imagePlace struct {
	config *sweep.Config
	at     yamldoc.Span
}

// An imageMove is an image of a config, with the image's text after all replacements.
type imageMove struct {
	use  sweep.ImageUse
	text string
	to   imageref.Image
	// from are the old images that the recipes may still name: the head's image, and the base's image if the change has replaced it.
	from []imageref.Image
	// changes is set if the image gets a new text, through Moves.Add or through the change under review.
	changes bool
}

// replaces reports whether the move's text may overwrite an image that a recipe names.
// The text may always respell or pin the new image itself. It replaces an old image only if the config's image changes.
func (move imageMove) replaces(named imageref.Image, same func(a, b imageref.Image) bool) bool {
	isNewImage := named.Name() == move.to.Name() && cmp.Or(named.Digest, move.to.Digest) == move.to.Digest
	if isNewImage || !move.changes {
		return isNewImage
	}
	return slices.ContainsFunc(move.from, func(from imageref.Image) bool { return same(from, named) })
}

// A Held is a value that is not updated with an image, usually because other configs need the old value.
type Held struct {
	At yamldoc.Span
	// Keys are the configs that need the old value. Keys is empty for a shared default, and for a value that cannot be edited in place.
	Keys []string
}

// NewMoves returns a set that starts with the images that a change has already replaced in the masters. The change may be nil.
func NewMoves(head *sweep.Snapshot, change *diff.Change) *Moves {
	return &Moves{
		change:    change,
		finder:    referenceFinder{snapshot: head, recipes: map[string]referenceIndex{}},
		texts:     map[imagePlace]string{},
		decisions: map[yamldoc.Span]decision{},
		moves:     map[*sweep.Config][]imageMove{},
		versions:  map[*sweep.Config][]StaleVersion{},
	}
}

// Add records that an image reference is to be replaced with text.
func (m *Moves) Add(use sweep.ImageUse, text string) {
	m.texts[imagePlace{use.Config, use.At}] = text
	clear(m.decisions)
	clear(m.moves)
	clear(m.versions)
}

// SharedWith returns the keys of the configs that block an added replacement.
// Such a config reads the same line of the master, through an alias, and does not get the same new text.
func (m *Moves) SharedWith(use sweep.ImageUse) []string {
	text, added := m.texts[imagePlace{use.Config, use.At}]
	if !added {
		return nil
	}
	return m.decideImage(use).conflicts(text)
}

func (m *Moves) decideImage(use sweep.ImageUse) decision {
	return m.cachedDecision(use.Node, func() decision {
		own := reference{config: use.Config, path: "image", value: use.Node}
		return decide(m.finder.inMaster(own), func(r reference) string {
			if r.path != "image" && !strings.HasSuffix(r.path, "additional-settings") {
				return use.Text
			}
			return cmp.Or(m.texts[imagePlace{r.config, use.At}], use.Text)
		})
	})
}

func (m *Moves) cachedDecision(value yamldoc.Node, work func() decision) decision {
	d, known := m.decisions[value.Span()]
	if !known {
		d = work()
		m.decisions[value.Span()] = d
	}
	return d
}

// textOf returns an image reference's text after all replacements.
func (m *Moves) textOf(use sweep.ImageUse) string {
	if _, added := m.texts[imagePlace{use.Config, use.At}]; !added {
		return use.Text
	}
	return cmp.Or(m.decideImage(use).text, use.Text)
}

// movesOf returns a move for each valid image of a config, including the images that do not change.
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

// replacedBy returns the images that the base has in the same field as use, and that the change has removed from that field.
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

// Edits returns the edits for an added replacement: in the config, and wherever the config's recipes name the image, since upstream
// requires identical text in both. There are no edits if another config shares the image's line, or if the image cannot be edited in place.
func (m *Moves) Edits(use sweep.ImageUse) (edits []sweep.Edit, held []Held) {
	text, added := m.texts[imagePlace{use.Config, use.At}]
	edits = use.Replace(text)
	if !added || edits == nil || len(m.SharedWith(use)) > 0 {
		return nil, nil
	}
	carried, held := m.Carry(use)
	return append(edits, carried...), held
}

// Carry returns the edits in a config's recipes only. Unlike Edits, it also works for an image that the change has already replaced in the master.
func (m *Moves) Carry(use sweep.ImageUse) (edits []sweep.Edit, held []Held) {
	seen := map[yamldoc.Span]bool{}
	for _, b := range use.Config.Bindings() {
		for _, container := range b.Recipe.Containers() {
			own := reference{config: use.Config, path: container.Path, value: container.Node, inRecipe: true, fragment: b.Ref.IsFragment()}
			move, follows := m.moveFollowedBy(own)
			old := container.ImageText()
			at, found := container.Node.Find(old)
			isOfOtherField := container.RepeatsConfigImage() && use.Field != "image"
			followsUse := follows && move.changes && move.text == m.textOf(use)
			if !followsUse || isOfOtherField || seen[at] {
				continue
			}
			wanted := m.wantedContainer(own)
			if wanted == old {
				continue
			}
			seen[at] = true
			switch d := m.decideContainer(b, container); {
			case !found || d.text == "":
				held = append(held, Held{at, d.conflicts(wanted)})
			case d.text != old:
				edits = append(edits, sweep.Edit{At: at, Text: d.text})
			}
		}
	}
	return edits, held
}

func (m *Moves) decideContainer(b sweep.Binding, container srt.Container) decision {
	return m.cachedDecision(container.Node, func() decision {
		references := m.finder.inRecipe(b, container.Node)
		// If the identity's image is a YAML alias of model.container, use the spelling for model.container, which is the container that runs.
		if slices.ContainsFunc(references, func(r reference) bool { return r.path == srt.ModelContainer }) {
			references = slices.Clone(references)
			for i := range references {
				references[i].path = strings.Replace(references[i].path, srt.IdentityContainer, srt.ModelContainer, 1)
			}
		}
		d := decide(references, m.wantedContainer)
		if old, err := container.Image(); err == nil && d.text == "" {
			d.text = commonSpelling(d.wanted, old)
		}
		return d
	})
}

// commonSpelling handles configs that all move from an old image to the same new image, but spell or pin the new image differently.
// It returns the text that every runner can import: without a digest, and with enroot's #. It returns "" in any other case.
func commonSpelling(wanted []string, old imageref.Image) string {
	var images []imageref.Image
	for _, text := range wanted {
		image, err := imageref.Parse(text)
		differs := func(other imageref.Image) bool { return !image.SameBuild(other) }
		if err != nil || image.Same(old) || slices.ContainsFunc(images, differs) {
			return ""
		}
		images = append(images, image)
	}
	if len(wanted) == 0 {
		return ""
	}
	return slices.MinFunc(wanted, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
}

// wantedContainer returns the text that a config wants for a recipe's container, or "" if the config needs the old text.
func (m *Moves) wantedContainer(r reference) string {
	move, follows := m.moveFollowedBy(r)
	// A new config has no published results that depend on the old container, so the config wants its own image in the recipe.
	isNewUser := m.isNew(r.config) && srt.Container{Path: r.path}.RepeatsConfigImage()
	if !follows && !isNewUser {
		return ""
	}
	// A recipe's identity is a registry reference, so it keeps its slash even if the config uses enroot's spelling.
	if r.path == srt.IdentityContainer && !strings.Contains(r.value.Text(), "#") {
		return strings.Replace(move.text, "#", "/", 1)
	}
	return move.text
}

// moveFollowedBy returns the config's image that a recipe's container repeats, and whether there is such an image.
// For model.container and the identity it returns the config's main image even if the result is false.
func (m *Moves) moveFollowedBy(r reference) (imageMove, bool) {
	container := srt.Container{Path: r.path, Node: r.value}
	named, err := container.Image()
	if err != nil || !srt.IsContainerPath(strings.Split(r.path, ".")) || m.mustStay(r.config) {
		return imageMove{}, false
	}
	moves := m.movesOf(r.config)
	if container.RepeatsConfigImage() {
		// Under srt-recipe-dir, upstream refuses a recipe that sets model.container or the identity's image, whatever the value.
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
	// If the config keeps the old image in another field, such as PREFILL_IMAGE, the container may be meant to keep the old image too.
	stays := slices.IndexFunc(followed, func(move imageMove) bool { return move.to.SameBuild(named) })
	return followed[max(stays, 0)], true
}

// mustStay reports whether an append-only entry requires a config's recipes to stay exactly as they are.
// It returns false for a config whose image changes, since that config already violates append-only.
func (m *Moves) mustStay(c *sweep.Config) bool {
	changes := func(move imageMove) bool { return move.changes }
	return m.change != nil && !slices.ContainsFunc(m.movesOf(c), changes) && m.change.Changelog().AppendsTo(c.Key)
}
