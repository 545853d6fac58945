package setup

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/internal/edit/fix"
	"github.com/sweeplint/sweeplint/internal/parse/entrylines"
)

func (in *installer) mergeDriver() error {
	const name, key = ".gitattributes", "merge.sweeplint.driver"
	text, exists, err := in.read(name)
	if err != nil {
		return err
	}
	// Without a folder, the pattern still holds after the tree has moved.
	pattern := cmp.Or(in.Layout.Changelog, "perf-changelog.yaml")
	if strings.ContainsAny(pattern, " \"") {
		pattern = strconv.Quote(pattern)
	}
	if regexp.MustCompile(`(?m)^[^#\n]*\smerge=sweeplint\s*?$`).MatchString(text) {
		in.say("kept " + name + ", which names the merge driver")
	} else if err := in.write(fix.Rewrite{Path: name, Before: text, After: entrylines.Terminated(text, "\n") + pattern + " merge=sweeplint\n", Created: !exists}); err != nil {
		return err
	}
	if _, err := in.repo.Run("config", "--get", key); err == nil {
		in.say("kept " + key + " in git's config")
		return nil
	}
	if _, err = in.repo.Run("config", key, "sweeplint merge-driver %O %A %B %P"); err == nil {
		in.say("set " + key + " in git's config")
	}
	return err
}
