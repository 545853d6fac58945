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
	// bareDriver is the merge driver command that earlier versions of init set. If it fails, git keeps only our side of the file, without conflict markers.
	bareDriver = "sweeplint merge-driver %O %A %B %P"
	// driver is the merge driver command. It falls back to git's ordinary merge if sweeplint fails without changing the file.
	// The file's hash is compared because the exit status is ambiguous: a wrapper that cannot start sweeplint may also exit with 1.
	driver = `ours=$(git hash-object %A); ` + bareDriver +
		` || { test "$ours" = "$(git hash-object %A)" && git merge-file -L ours -L base -L theirs %A %O %B; }`
)

func (in *installer) mergeDriver() error {
	const name = ".gitattributes"
	text, exists, err := in.read(name)
	if err != nil {
		return err
	}
	// The default pattern names no folder, so it still matches after the changelog has moved.
	pattern := cmp.Or(in.Layout.Changelog, "perf-changelog.yaml")
	if strings.ContainsAny(pattern, " \"") {
		pattern = strconv.Quote(pattern)
	}
	if regexp.MustCompile(`(?m)^[^#\n]*\smerge=sweeplint\s*?$`).MatchString(text) {
		in.say("kept " + name + ", which names the merge driver")
		return in.driverCommand()
	}
	after := entrylines.Terminated(text, "\n") + pattern + " merge=sweeplint\n"
	if err := in.write(fix.Rewrite{Path: name, Before: text, After: after, Created: !exists}); err != nil {
		return err
	}
	return in.driverCommand()
}

// driverCommand sets the merge driver's command in git's config, unless the user has set a command of their own.
func (in *installer) driverCommand() error {
	did := "set "
	if current, err := in.repo.Run("config", "--get", driverKey); err == nil {
		// Only an old command in the clone's own git config is updated. A command in the global or system config belongs to the user.
		local, _ := in.repo.Run("config", "--local", "--get-all", driverKey)
		if current != bareDriver+"\n" || local != current {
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
