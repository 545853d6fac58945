package carry

import (
	"slices"

	"github.com/sweeplint/sweeplint/sweep"
)

// A decision says whether a value in a file is rewritten, given what each config that reads the value wants.
type decision struct {
	// text is the value's new text, or "" if the value must stay.
	text string
	// wanted are the distinct texts that the value's references want. A reference that needs the old value wants "".
	wanted []string
	// wantedBy maps each wanted text to the configs that want the text.
	wantedBy map[string][]*sweep.Config
	// conflictsByText caches the results of conflicts, which is called once for every config that shares the value.
	conflictsByText map[string][]string
}

// decide gives a value a new text only if all of the value's references want the same text.
// Every edit of an image, a container or a version goes through decide.
func decide(references []reference, want func(reference) string) decision {
	d := decision{wantedBy: map[string][]*sweep.Config{}, conflictsByText: map[string][]string{}}
	for _, r := range references {
		text := want(r)
		if d.wantedBy[text] == nil {
			d.wanted = append(d.wanted, text)
		}
		d.wantedBy[text] = append(d.wantedBy[text], r.config)
	}
	if len(d.wanted) == 1 {
		d.text = d.wanted[0]
	}
	return d
}

// conflicts returns the keys of the configs that want anything other than the given text.
func (d decision) conflicts(text string) []string {
	keys, known := d.conflictsByText[text]
	if known {
		return keys
	}
	seen := map[*sweep.Config]bool{}
	for _, wanted := range d.wanted {
		for _, config := range d.wantedBy[wanted] {
			if wanted != text && !seen[config] {
				seen[config] = true
				keys = append(keys, config.Key)
			}
		}
	}
	d.conflictsByText[text] = slices.Clip(keys)
	return d.conflictsByText[text]
}
