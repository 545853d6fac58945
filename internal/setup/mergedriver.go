package setup

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/sweeplint/sweeplint/internal/changelog/entrylines"
	"github.com/sweeplint/sweeplint/internal/fix"
)

const (
	driverKey = "merge.sweeplint.driver"
	// bareDriver is what earlier versions set. Where it fails, git leaves our side alone in the file, without markers.
	bareDriver = "sweeplint merge-driver %O %A %B %P"
	// driver falls back to git's ordinary merge if sweeplint fails without having written. The exit
	// status does not tell that, since a wrapper that cannot start it may also exit with 1.
	driver = `ours=$(git hash-object %A); ` + bareDriver +
		` || { test "$ours" = "$(git hash-object %A)" && git merge-file -L ours -L base -L theirs %A %O %B; }`
)

func (in *installer) mergeDriver() error {
	const name = ".gitattributes"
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
	return in.driverCommand()
}

// driverCommand sets the driver's command, unless the user has one of their own.
func (in *installer) driverCommand() error {
	did := "set "
	if current, err := in.repo.Run("config", "--get", driverKey); err == nil {
		// Outside the clone's own configuration, even the same words are the user's.
		if local, _ := in.repo.Run("config", "--local", "--get-all", driverKey); current != bareDriver+"\n" || local != current {
			in.say("kept " + driverKey + " in git's config")
			return nil
		}
		did = "updated "
	}
	_, err := in.repo.Run("config", "--local", driverKey, driver)
	if err == nil {
		in.say(did + driverKey + " in git's config")
	}
	return err
}
