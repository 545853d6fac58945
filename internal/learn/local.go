package learn

import (
	"cmp"
	"context"
	"slices"

	"github.com/sweeplint/sweeplint/internal/learn/source"
)

// LearnLocally is Learn without the network. It leaves out the targets whose source is not a folder on this machine.
func (l *Learner) LearnLocally(ctx context.Context, targets []Target) []Outcome {
	local := *l
	local.Registry = nil
	local.Sources = map[string]source.Place{}
	for _, name := range source.Names() {
		local.Sources[name] = source.Off
		if place := cmp.Or(l.Sources[name], l.Remotes.Sources[name]); place.IsLocal() {
			local.Sources[name] = place
		}
	}
	isRemote := func(t Target) bool { return !local.Sources[t.Source].IsLocal() }
	return local.Learn(ctx, slices.DeleteFunc(slices.Clone(targets), isRemote))
}

// Home returns the remote repository that has a source's commits. A folder counts as a clone of the configured or the official repository.
func (l *Learner) Home(name string) source.Place {
	for _, place := range []source.Place{l.Sources[name], l.Remotes.Sources[name]} {
		if place != "" && place != source.Off && !place.IsLocal() {
			return place
		}
	}
	return source.Official(name)
}
