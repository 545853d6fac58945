package evidence

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/launch"
	"github.com/sweeplint/sweeplint/internal/learn"
)

// A MovedDefault is a flag, key or variable whose default differs between the old and the new image.
type MovedDefault struct {
	learn.Term
	// Needs is the switch or the section that the option belongs to, if that is off in every job that leaves the option unset.
	// Needs is empty if the default may affect a job.
	Needs string
}

// A job is what one command passes to the engine, as far as that decides which defaults can affect the command.
type job struct {
	// set are the options that the command always sets, and named are all options that the command or its launcher may set.
	set, named []string
	// isOpen says that the command may set any further option.
	isOpen bool
}

func jobOf(l launch.Launch, v *engine.Vocabulary) job {
	j := job{named: slices.Clone(l.Supplied()), isOpen: l.Unread != ""}
	for _, argument := range l.Arguments {
		name := usualName(v, argument.Argument)
		j.named = append(j.named, name)
		if !argument.Conditional {
			j.set = append(j.set, name)
		}
		j.isOpen = j.isOpen || argument.ReadsFlagsFromFile()
	}
	return j
}

// mayUse reports whether a job may use a feature: the job names the feature's switch, or another option that has the feature's word.
func (j job) mayUse(f feature) bool {
	belongs := func(name string) bool { return name == f.switchName || slices.Contains(wordsOf(name), f.word) }
	return j.isOpen || slices.ContainsFunc(j.named, belongs)
}

// addDefaults adds the moved defaults that one job leaves unset.
func (p *Pair) addDefaults(j job) {
	for _, term := range p.moved {
		if slices.ContainsFunc(term.Names, func(name string) bool { return slices.Contains(j.set, name) }) {
			continue
		}
		needs := ""
		if f, isUnused := unusedFeature(term, j, p.Old.Vocabulary, p.New.Vocabulary); isUnused {
			needs = f.switchName
		}
		at := slices.IndexFunc(p.Defaults, func(other MovedDefault) bool { return other.Name == term.Name })
		if at < 0 {
			p.Defaults = append(p.Defaults, MovedDefault{term, needs})
		} else if needs == "" {
			p.Defaults[at].Needs = ""
		}
	}
}

// unusedFeature returns a feature that an option belongs to, that both engines leave off by default, and that a job does not use.
func unusedFeature(term learn.Term, j job, old, now *engine.Vocabulary) (feature, bool) {
	sections := sectionsOf(term, now)
	for _, f := range sections {
		if slices.Contains(sectionsOf(term, old), f) && !j.mayUse(f) {
			return f, true
		}
	}
	// An option's name may fit several switches, and the option then counts as unused only if all those switches are off.
	switches := switchesOf(term, now)
	mayBeOn := func(f feature) bool { return !isOffByDefault(f, now) || !isOffByDefault(f, old) || j.mayUse(f) }
	if len(switches) == 0 || slices.ContainsFunc(switches, mayBeOn) {
		return feature{}, false
	}
	return switches[0], true
}

// wordsOf splits the name of a flag, key or variable into lower-case words.
func wordsOf(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune("-_.", r) })
}
