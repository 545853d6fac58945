package imageref

import "strings"

// WithoutBuildSuffix returns the tag's text without the last words that only say what the image is built for.
// For v0.5.12-cu130-runtime it returns v0.5.12. Other words stay, since they may name a branch with other code.
func (t Tag) WithoutBuildSuffix() string {
	words := tagWords(t.Text)
	text := t.Text
	for len(words) > 1 && isBuildWord(words[len(words)-1]) {
		text = strings.TrimRight(strings.TrimSuffix(text, words[len(words)-1]), "-_")
		words = words[:len(words)-1]
	}
	return text
}
