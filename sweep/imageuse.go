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
	Text   string // as written
	At     yamldoc.Span
	Image  imageref.Image
	Err    error // why Text is no image reference

	Node yamldoc.Node // the scalar that contains At
}

// Images returns the config's image and those in its additional-settings.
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
			if NamesImage(setting.Name, setting.Value) {
				add(setting.Name, setting.Value, setting.Span(), setting.Node)
			}
		}
	}
	return uses
}

// NamesImage tells PREFILL_IMAGE=org/img:tag from a switch such as REBUILD_IMAGE=1 or a shell variable.
func NamesImage(name, value string) bool {
	if name != "IMAGE" && !strings.HasSuffix(name, "_IMAGE") || value == "" || strings.Contains(value, "$") {
		return false
	}
	_, notSwitch := strconv.ParseBool(value)
	return notSwitch != nil
}

// Replace returns the edit that writes text in the image's place. It returns
// none where escapes in the source keep the image from being found.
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

// PinInline returns the edit that adds digest to the image, or moves its pin there.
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
