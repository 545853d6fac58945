// Package evidence gathers what a reviewer needs to know about a new image: which of the jobs' arguments
// the image's engine accepts, which defaults have changed, and what could not be checked.
package evidence

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/engine/launch"
	"github.com/sweeplint/sweeplint/internal/bump"
	"github.com/sweeplint/sweeplint/internal/learn"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

// Evidence is what is known about the old and the new images of a bump.
type Evidence struct {
	Pairs []*Pair
	// Unverified has a line for each thing that could not be checked, with the reason.
	Unverified []string
}

// A Pair is an old and a new image, with the configs that move from the old image to the new image.
type Pair struct {
	// Move is the image change of the first config in Keys.
	Move bump.Move
	Keys []string
	// Old and New are what has been learnt about the engines in the old and the new image.
	Old, New learn.Outcome
	Arguments
}

// Gather checks the arguments of the bumped configs against their new images. The head must already have the new images.
func Gather(head *sweep.Snapshot, moves []bump.Move, cache *learn.Cache) *Evidence {
	e := &Evidence{}
	var unread []string
	for _, move := range moves {
		config := head.Config(move.Use.Config.Key)
		launches := slices.DeleteFunc(launch.Of(head, config), func(l launch.Launch) bool { return !l.Image.Same(move.To) })
		engineName := cmp.Or(srt.EngineOf(config.Framework.Value), learn.EngineOf(move.To))
		if len(launches) > 0 {
			engineName = launches[0].Engine
		}
		pair := e.pairOf(move, engineName, cache)
		if isLast(pair.Keys, config.Key) {
			continue // several rows of one config can repeat the same image setting
		}
		pair.Keys = append(pair.Keys, config.Key)
		isUnread := len(launches) == 0 || slices.ContainsFunc(config.Bindings(), func(b sweep.Binding) bool { return b.Err != nil })
		if isUnread && !isLast(unread, config.Key) {
			unread = append(unread, config.Key)
		}
		for _, launch := range launches {
			e.judge(pair, launch, cache)
		}
	}
	if len(unread) > 0 {
		e.skip("the arguments of %s, where no recipe or script that starts this image can be read", wording.And(wording.Few(unread, 3)))
	}
	for _, pair := range e.Pairs {
		if len(pair.unjudged) > 0 {
			e.skip("%s, which may be Dynamo's own", wording.And(wording.Few(pair.unjudged, 4)))
		}
	}
	return e
}

// isLast reports whether keys ends with key. The moves of one config are adjacent, so checking the last key is enough to find a repeat.
func isLast(keys []string, key string) bool { return len(keys) > 0 && keys[len(keys)-1] == key }

func (e *Evidence) skip(format string, args ...any) {
	e.Unverified = wording.AppendNew(e.Unverified, fmt.Sprintf(format, args...))
}

// pairOf returns the pair of images that a move belongs to, and creates the pair if it is new.
func (e *Evidence) pairOf(move bump.Move, engineName string, cache *learn.Cache) *Pair {
	for _, pair := range e.Pairs {
		if pair.Move.Old.Text == move.Old.Text && pair.Move.To == move.To && pair.New.Source == engineName {
			return pair
		}
	}
	pair := &Pair{Move: move, New: cache.Lookup(learn.Target{Source: engineName, Image: move.To})}
	outcomes := []learn.Outcome{pair.New}
	if move.Old.Err == nil {
		pair.Old = cache.Lookup(learn.Target{Source: engineName, Image: move.Old.Image})
		outcomes = append(outcomes, pair.Old)
	}
	for _, o := range outcomes {
		if !o.Known() {
			e.skip("%v", o.Err())
			break // if the new image is not learnt, the old image is not needed for a comparison
		}
	}
	if pair.Old.Known() && pair.New.Known() {
		pair.moved = learn.Compare(pair.Old.Vocabulary, pair.New.Vocabulary).Defaults
	}
	e.Pairs = append(e.Pairs, pair)
	return pair
}

func (e *Evidence) judge(pair *Pair, launch launch.Launch, cache *learn.Cache) {
	server, err := launch.Server(cache)
	if err != nil {
		e.skip("%v", err)
		return
	}
	if launch.Unread != "" {
		e.skip("%s", launch.Unread)
		return
	}
	if file := launch.PatchedBy(); file != nil {
		e.skip("%s changes the engine, so the source of %s does not tell what it accepts", file.Path, launch.Image)
		return
	}
	pair.add(launch, server, pair.Old.Vocabulary)
}
