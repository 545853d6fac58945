// Package evidence gathers what a reviewer needs to know about a new image: when and with which libraries the image was built,
// which of the jobs' arguments the image's engine accepts, which defaults have changed, and what could not be checked.
package evidence

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/launch"
	"github.com/sweeplint/sweeplint/internal/bump"
	"github.com/sweeplint/sweeplint/internal/learn"
	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/sweep/srt"
)

// Evidence is what is known about the old and the new images of a bump.
type Evidence struct {
	Pairs []*Pair
	// Unverified has a line for each thing that could not be checked, with the reason.
	Unverified []string
	// Moot has reasons for which the check may skip something, but which say nothing about this bump.
	Moot []string
}

// A Pair is an old and a new image, with the configs that move from the old image to the new image.
type Pair struct {
	// Move is the image change of the first config in Keys.
	Move bump.Move
	Keys []string
	// Old and New are what has been learnt about the engines in the old and the new image.
	Old, New learn.Outcome
	// OldStack and NewStack are what the registry says about the old and the new image.
	OldStack, NewStack Stack
	// CompareURL is GitHub's page for the commits from the older image's engine to the newer image's engine, or "".
	CompareURL string
	Arguments
	// Defaults are the options whose default differs between the two images, and that at least one job leaves unset.
	Defaults []MovedDefault

	// moved are all options whose default differs between the two images.
	moved []learn.Term
}

// Inputs are what the evidence is gathered from.
type Inputs struct {
	// Change must already have the new images in its head.
	Change *diff.Change
	Moves  []bump.Move
	Cache  *learn.Cache
	Stacks Stacks
	// Home returns the remote repository of an engine's source.
	Home func(engineName string) source.Place
}

// A gatherer is the state of one call of Gather.
type gatherer struct {
	Inputs
	*Evidence
	// baseCache is the cache by which the old images are judged.
	baseCache *learn.Cache
	// unread are the keys of the configs that have a job whose arguments cannot be found.
	unread []string
}

// Gather compares the old and the new images, and checks the arguments of the bumped configs against their new images.
func Gather(inputs Inputs) *Evidence {
	g := &gatherer{Inputs: inputs, Evidence: &Evidence{}, baseCache: inputs.Cache.ForBaseOf(inputs.Change)}
	for _, move := range inputs.Moves {
		g.addMove(move)
	}
	if len(g.unread) > 0 {
		g.skip("the arguments of %s, where no recipe or script that starts this image can be read", wording.And(wording.Few(g.unread, 3)))
	}
	for _, pair := range g.Pairs {
		if len(pair.unjudged) > 0 {
			g.skip("%s, which may be Dynamo's own", wording.And(wording.Few(pair.unjudged, 4)))
		}
	}
	g.Moot = g.mootArchitectures()
	return g.Evidence
}

func (g *gatherer) addMove(move bump.Move) {
	config := g.Change.Head.Config(move.Use.Config.Key)
	runsOtherImage := func(l launch.Launch) bool { return !l.Image.Same(move.To) }
	launches := slices.DeleteFunc(launch.Of(g.Change.Head, config), runsOtherImage)
	engineName := cmp.Or(srt.EngineOf(config.Framework.Value), learn.EngineOf(move.To))
	if len(launches) > 0 {
		engineName = launches[0].Engine
	}
	pair := g.pairOf(move, engineName)
	if isLast(pair.Keys, config.Key) {
		return // several rows of one config can repeat the same image setting
	}
	pair.Keys = append(pair.Keys, config.Key)
	hasUnboundRow := slices.ContainsFunc(config.Bindings(), func(b sweep.Binding) bool { return b.Err != nil })
	if len(launches) == 0 || hasUnboundRow {
		pair.addDefaults(job{isOpen: true})
		if !isLast(g.unread, config.Key) {
			g.unread = append(g.unread, config.Key)
		}
	}
	var baseLaunches []launch.Launch
	if before := g.Change.Before(config.Key); before != nil && pair.New.Known() {
		baseLaunches = launch.Of(g.Change.Base, before)
	}
	for _, l := range launches {
		g.judge(pair, l, baseLaunches)
	}
}

// isLast reports whether keys ends with key. The moves of one config are adjacent, so checking the last key is enough to find a repeat.
func isLast(keys []string, key string) bool { return len(keys) > 0 && keys[len(keys)-1] == key }

func (g *gatherer) skip(format string, args ...any) {
	g.Unverified = wording.AppendNew(g.Unverified, fmt.Sprintf(format, args...))
}

// pairOf returns the pair of images that a move belongs to, and creates the pair if it is new.
func (g *gatherer) pairOf(move bump.Move, engineName string) *Pair {
	for _, pair := range g.Pairs {
		if pair.Move.Old.Text == move.Old.Text && pair.Move.To == move.To && pair.New.Source == engineName {
			return pair
		}
	}
	pair := &Pair{Move: move, OldStack: g.Stacks[move.OldDigest], NewStack: g.Stacks[move.Digest]}
	g.Pairs = append(g.Pairs, pair)
	if unread := cmp.Or(pair.NewStack.Unread, pair.OldStack.Unread); unread != "" {
		g.skip("the images' build dates and libraries, since %s", unread)
	}
	pair.New = g.Cache.Lookup(learn.Target{Source: engineName, Image: move.To})
	if move.Old.Err == nil {
		pair.Old = g.baseCache.Lookup(learn.Target{Source: engineName, Image: move.Old.Image})
	}
	switch {
	case !pair.New.Known():
		g.skip("%v", pair.New.Err())
	case pair.Old.Known():
		pair.moved = learn.Compare(pair.Old.Vocabulary, pair.New.Vocabulary).Defaults
		pair.CompareURL = pair.compareURL(g.Home(engineName))
	case move.Old.Err == nil:
		g.skip("which defaults moved, since %v", pair.Old.Err())
	}
	return pair
}

func (p *Pair) compareURL(home source.Place) string {
	switch {
	case p.Old.Commit == p.New.Commit:
		return ""
	case p.IsOlder():
		return home.CompareURL(p.New.Commit, p.Old.Commit) // GitHub lists no commits from a newer commit to an older commit
	}
	return home.CompareURL(p.Old.Commit, p.New.Commit)
}

// IsOlder reports whether the new image is older than the old image: by their tags or, where the tags have no common order, by their build dates.
func (p *Pair) IsOlder() bool {
	old := p.Move.Old.Image
	now := p.Move.To
	sameProduct := old.Origin().Product != "" && old.Origin().Product == now.Origin().Product
	if old.SameRepository(now) || sameProduct {
		if order := now.ParsedTag().Compare(old.ParsedTag()); order != 0 {
			return order < 0
		}
	}
	return !p.NewStack.Built.IsZero() && p.NewStack.Built.Before(p.OldStack.Built)
}

// judge checks one launch against the new image. baseLaunches are the launches of the same config in the base.
func (g *gatherer) judge(pair *Pair, l launch.Launch, baseLaunches []launch.Launch) {
	server, err := l.Server(g.Cache)
	if err != nil {
		g.skip("%v", err)
		return
	}
	server.Replaced = func() []*engine.Vocabulary { return g.replacedEngines(l, baseLaunches) }
	judged := l.Judge(server)
	pair.addFaults(judged, g.judgeWithOldImage(pair, l, baseLaunches))
	pair.addDefaults(jobOf(l, server.Engine))
	if l.Unread != "" {
		g.skip("%s", l.Unread)
		return
	}
	level, doubt := server.Level()
	if level == engine.Likely {
		g.skip("what %s accepts is only likely, since %s", pair.New.Target, doubt)
	}
	pair.addJudged(judged, server, level)
}

// judgeWithOldImage judges a launch's whole command by the old image's engine and the base's version of Dynamo.
// It returns nil if the old image is not learnt.
func (g *gatherer) judgeWithOldImage(pair *Pair, l launch.Launch, baseLaunches []launch.Launch) []launch.Judged {
	if !pair.Old.Known() {
		return nil
	}
	l.Image = pair.Move.Old.Image
	isCounterpart := func(old launch.Launch) bool {
		return old.Engine == l.Engine && old.Dynamo == l.Dynamo && old.Image.Same(l.Image)
	}
	if i := slices.IndexFunc(baseLaunches, isCounterpart); i >= 0 {
		l.DynamoVersion = baseLaunches[i].DynamoVersion
	}
	server, err := l.Server(g.baseCache)
	if err != nil {
		return nil
	}
	return l.Judge(server)
}

// replacedEngines returns the vocabularies of the other images in which the base ran a launch's engine.
func (g *gatherer) replacedEngines(l launch.Launch, baseLaunches []launch.Launch) []*engine.Vocabulary {
	isUnrelated := func(old launch.Launch) bool { return old.Engine != l.Engine || old.Image.Same(l.Image) }
	return launch.Engines(slices.DeleteFunc(slices.Clone(baseLaunches), isUnrelated), g.Cache)
}
