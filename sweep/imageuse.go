package sweep

import (
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/sweep/imageref"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// An ImageUse is a place where a config names an image.
type ImageUse struct {
	Config *Config
	Field  string // "image", or the name of a setting such as PREFILL_IMAGE
	Text   string // the image reference as written
	At     yamldoc.Span
	Image  imageref.Image
	Err    error // the error from parsing Text as an image reference

	Node yamldoc.Node // the YAML scalar that contains the image reference
}

// Images returns the config's image, and then the images in its rows' additional-settings.
func (c *Config) Images() []ImageUse {
	var uses []ImageUse
	add := func(field, text string, at yamldoc.Span, node yamldoc.Node) {
		image, err := imageref.Parse(text)
		uses = append(uses, ImageUse{c, field, text, at, image, err, node})
	}
	if c.Image.Node.Kind() == yamldoc.String {
		text := strings.TrimRight(c.Image.Value, "\n")
		at, _ := c.Image.Node.Find(text)
		add("image", text, at, c.Image.Node)
	}
	for _, row := range c.Rows {
		for _, setting := range row.Settings {
			if IsImageSetting(setting.Name, setting.Value) {
				add(setting.Name, setting.Value, setting.Span(), setting.Node)
			}
		}
	}
	return uses
}

// IsImageSetting reports whether a NAME=value setting names an image, as PREFILL_IMAGE=org/img:tag does.
// A switch such as REBUILD_IMAGE=1 does not, and neither does a value with a shell variable.
func IsImageSetting(name, value string) bool {
	hasImageName := name == "IMAGE" || strings.HasSuffix(name, "_IMAGE")
	if !hasImageName || value == "" || strings.Contains(value, "$") {
		return false
	}
	_, notSwitch := strconv.ParseBool(value)
	return notSwitch != nil
}

// Replace returns the edit that replaces the image reference with text.
// It returns no edit if the reference cannot be found in the source, as when it has escapes.
func (u ImageUse) Replace(text string) []Edit {
	if u.At.Text() != u.Text {
		return nil
	}
	return []Edit{{u.At, text}}
}

// Pinned returns the digest that the image is pinned to, inline or in the lock file.
func (u ImageUse) Pinned() string {
	if u.Image.Digest != "" {
		return u.Image.Digest
	}
	return u.Config.snapshot.Lock().Digest(u.Image)
}

// PinInline returns the edit that adds a digest to the image reference, or replaces its old digest.
func (u ImageUse) PinInline(digest string) []Edit {
	if u.Image.Digest != "" {
		return u.Replace(strings.TrimSuffix(u.Text, u.Image.Digest) + digest)
	}
	if u.Image.Tag == "" {
		return u.Replace(u.Text + ":latest@" + digest)
	}
	return u.Replace(u.Text + "@" + digest)
}

// PinInLock returns the edits that record digest in the lock file.
func (u ImageUse) PinInLock(digest string) []Edit {
	return u.Config.snapshot.Lock().set(u.Image.Name(), digest)
}
