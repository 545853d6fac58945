package evidence

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn"
)

// A feature is a part of an engine that has options of its own, and that a job has to ask for.
type feature struct {
	// switchName is the flag or key that turns the feature on.
	switchName string
	// word starts the names of the feature's options.
	word string
}

// sectionsOf returns the mappings around a key that are None unless a job gives them, such as --x-config for --x-config.key.
func sectionsOf(term learn.Term, v *engine.Vocabulary) []feature {
	if term.Kind != learn.Key {
		return nil
	}
	var features []feature
	path := strings.Split(term.Name, ".")
	for depth := 1; depth < len(path); depth++ {
		words := wordsOf(path[depth-1])
		if len(words) > 0 && defaultOf(path[:depth], v) == "None" {
			features = append(features, feature{strings.Join(path[:depth], "."), words[0]})
		}
	}
	return features
}

// defaultOf returns the default of a flag or a key, given its path. The result is "" for an unknown path.
func defaultOf(path []string, v *engine.Vocabulary) string {
	flagName := ""
	if engine.IsFlag(path[0]) {
		flagName = path[0]
		path = path[1:]
	}
	if key, found := v.Key(flagName, path...); found {
		return key.Default
	}
	if flag, found := v.Flag(flagName); found && len(path) == 0 {
		return flag.Default
	}
	return ""
}

// switchesOf returns the engine's switches after which an option is named, as --spill-ratio and X_SPILL_PATH are named after --enable-spill.
func switchesOf(term learn.Term, v *engine.Vocabulary) []feature {
	words := wordsOf(term.Name)
	if term.Kind == learn.Variable {
		words = words[1:] // the first word is the engine's prefix
	}
	var features []feature
	for _, flag := range v.Flags {
		subject, isSwitch := strings.CutPrefix(flag.Names[0], "--enable-")
		if isSwitch && flag.Takes == engine.NoValue && isNamedAfter(words, wordsOf(subject)) {
			features = append(features, feature{flag.Names[0], words[0]})
		}
	}
	return features
}

// isNamedAfter reports whether an option's words start with a switch's subject, in full or contracted, and then go on.
func isNamedAfter(words, subject []string) bool {
	if len(subject) == 0 || len(words) < 2 {
		return false
	}
	startsInFull := len(words) > len(subject) && slices.Equal(words[:len(subject)], subject)
	return startsInFull || isContraction(words[0], subject)
}

// isContraction reports whether a word joins the start of a first word to a whole second word, as "hicache" does for "hierarchical cache".
func isContraction(word string, words []string) bool {
	if len(words) != 2 {
		return false
	}
	start, found := strings.CutSuffix(word, words[1])
	return found && len(start) >= 2 && strings.HasPrefix(words[0], start)
}

// isOffByDefault reports whether an engine has a feature's switch, and leaves the switch off. With the default None the engine decides at run time.
func isOffByDefault(f feature, v *engine.Vocabulary) bool {
	flag, found := v.Flag(f.switchName)
	return found && flag.Status == engine.OK && flag.Default == "False"
}
