package engine_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/engine"
)

const (
	lacksIt    = "remove it, or use an image that has it"
	seeNotes   = "the engine's release notes say what replaces it"
	neverReads = "remove it, or use an image that reads it"
)

func nearest(help, name string) string {
	return help + "; the nearest name is " + name + ", which may mean something else"
}

func noFlag(name, help string) engine.Verdict {
	return engine.Verdict{Status: engine.Refused, Name: name, Unknown: true, Message: "has no flag " + name, Help: help}
}

func unread(name, help string) engine.Verdict {
	return engine.Verdict{Status: engine.NoEffect, Name: name, Unknown: true, Message: "never reads " + name, Help: help}
}

func deprecated(name, replacement string, alias bool) engine.Verdict {
	verdict := engine.Verdict{Status: engine.Deprecated, Name: name, Message: "has deprecated " + name + ", which still works", Help: seeNotes}
	if replacement != "" {
		verdict.Replacement = replacement
		verdict.Alias = alias
		verdict.Help = "its source says to use " + replacement
	}
	return verdict
}

func doubtful(verdict engine.Verdict) engine.Verdict {
	verdict.Doubtful = true
	return verdict
}

func unsure(verdict engine.Verdict, reason string) engine.Verdict {
	verdict.Unsure = reason
	return doubtful(verdict)
}

func okFlag(names ...string) engine.Flag { return engine.Flag{Names: names, Status: engine.OK} }

// judgeWords returns the verdicts on a command line, with their exported fields only.
func judgeWords(server engine.Server, words []string) (verdicts []engine.Verdict) {
	for _, v := range slices.Concat(server.JudgeAll(engine.ParseCommand(words))...) {
		verdicts = append(verdicts, engine.Verdict{
			Status: v.Status, Name: v.Name, Value: v.Value, Unknown: v.Unknown, Message: v.Message, Help: v.Help,
			Replacement: v.Replacement, Alias: v.Alias, Doubtful: v.Doubtful, Unsure: v.Unsure,
		})
	}
	return verdicts
}

// commands are command lines, each with its expected verdicts.
type commands map[string][]engine.Verdict

func (c commands) check(t *testing.T, server engine.Server) {
	t.Helper()
	for command, want := range c {
		if got := judgeWords(server, strings.Fields(command)); !slices.Equal(got, want) {
			t.Errorf("%s:\n got %+v\nwant %+v", command, got, want)
		}
	}
}

func TestFlagsAreJudgedByTheirStatus(t *testing.T) {
	commands{
		"--old":     {deprecated("--old", "", false)},
		"--renamed": {deprecated("--renamed", "--new", true)},
		"--changed": {deprecated("--changed", "--new=1", false)},
		"--idle":    {{Status: engine.NoEffect, Name: "--idle", Message: "accepts --idle, but it has no effect", Help: "remove it"}},
		"--gone=1":  {{Status: engine.Refused, Name: "--gone", Message: "no longer accepts --gone", Help: "remove it"}},
	}.check(t, engine.Server{Engine: &engine.Vocabulary{Flags: []engine.Flag{
		{Names: []string{"--old"}, Status: engine.Deprecated, Alias: true},
		{Names: []string{"--renamed"}, Status: engine.Deprecated, Replacement: "--new", Alias: true},
		{Names: []string{"--changed"}, Status: engine.Deprecated, Replacement: "--new=1"},
		{Names: []string{"--idle"}, Status: engine.NoEffect},
		{Names: []string{"--gone"}, Status: engine.Refused, Takes: engine.NoValue},
	}}})
}

func TestAnUnknownFlagIsGivenTheNearestOneInUse(t *testing.T) {
	commands{
		"--max-batch-sise":        {noFlag("--max-batch-sise", nearest(lacksIt, "--max-batch-size"))},
		"--max-batch-size-cap":    {noFlag("--max-batch-size-cap", nearest(lacksIt, "--max-batch-size"))},
		"--max-batch-size-caps":   {noFlag("--max-batch-size-caps", lacksIt)},
		"--retired-knobs":         {noFlag("--retired-knobs", lacksIt)},
		"--nonesuch.outer.inner=": {noFlag("--nonesuch", lacksIt)},
	}.check(t, engine.Server{Engine: &engine.Vocabulary{DottedKeys: true, Flags: []engine.Flag{
		okFlag("--max-batch-size"), {Names: []string{"--retired-knob"}, Status: engine.Deprecated},
	}}})
}

func TestAnAmbiguousPrefixListsItsFlags(t *testing.T) {
	several := func(name, flags string) []engine.Verdict {
		return []engine.Verdict{{Status: engine.Refused, Name: name, Unknown: true, Message: "has several flags that start with " + name, Help: "write it out: " + flags}}
	}
	commands{
		"--log-f": several("--log-f", "--log-file or --log-format"),
		"--log":   several("--log", "--log-all, --log-dir, --log-file, --log-format or 2 more"),
		"--log-d": nil,
	}.check(t, engine.Server{Engine: &engine.Vocabulary{Abbreviations: true, Flags: []engine.Flag{
		okFlag("--log-all"), okFlag("--log-dir"), okFlag("--log-file", "-f"), okFlag("--log-format"), okFlag("--log-level"), okFlag("--log-stats"),
	}}})
}

func TestTheParserTakesHelpAndJoinedShortFlags(t *testing.T) {
	flags := []engine.Flag{{Names: []string{"-n"}, Takes: engine.OneValue}, {Names: []string{"-q"}, Takes: engine.NoValue}}
	commands{
		"--help": nil, "-h": nil, "-n8": nil, "-n16": nil,
		"-q8": {noFlag("-q8", lacksIt)}, "-x8": {noFlag("-x8", lacksIt)}, "-x": {noFlag("-x", lacksIt)}, "-O3": {noFlag("-O3", lacksIt)},
	}.check(t, engine.Server{Engine: &engine.Vocabulary{Flags: flags}})
	commands{"-O3": nil, "-P3": {noFlag("-P3", lacksIt)}}.check(t, engine.Server{Engine: &engine.Vocabulary{DottedKeys: true}})
}

func TestVariablesAreJudgedIfTheyAreTheEngines(t *testing.T) {
	commands{
		"NEW_CACHE_DIR=1 NEW_PORT_3=1 OTHER=1": nil,
		"NEW_RETIRED=1":                        {deprecated("NEW_RETIRED", "NEW_CACHE_DIR", true)},
		"OLD_CACHE_DIR=1":                      {deprecated("OLD_CACHE_DIR", "NEW_CACHE_DIR", true)},
		"OLD_IDLE=1":                           {unread("OLD_IDLE", neverReads)},
		"NEW_CACHE_DIRS=1":                     {unread("NEW_CACHE_DIRS", nearest(neverReads, "NEW_CACHE_DIR"))},
		"NEW_RETIRES=1":                        {unread("NEW_RETIRES", neverReads)},
	}.check(t, engine.Server{Engine: &engine.Vocabulary{
		VariablePrefixes: []string{"NEW_", "OLD_"}, VariableStems: []string{"NEW_PORT_"}, RenamedPrefixes: map[string]string{"OLD_": "NEW_"},
		Variables: []engine.Variable{
			{Name: "NEW_CACHE_DIR", Status: engine.OK},
			{Name: "NEW_IDLE", Status: engine.NoEffect},
			{Name: "NEW_RETIRED", Status: engine.Deprecated, Replacement: "NEW_CACHE_DIR", Alias: true},
		},
	}})
}

func TestCoversOnlyWhatCanBeJudged(t *testing.T) {
	server := engine.Server{InDynamo: true, Engine: &engine.Vocabulary{
		VariablePrefixes: []string{"NEW_"}, Config: "File",
		Sections: map[string]engine.Section{"File": {Closed: true, Keys: []engine.Key{{Names: []string{"free"}, Status: engine.OK}}}},
	}}
	for _, c := range []struct {
		argument engine.Argument
		want     bool
	}{
		{engine.Argument{Name: "--nonesuch"}, true},
		{engine.Argument{Name: "--dyn-any"}, false},
		{engine.Argument{Kind: engine.VariableArgument, Name: "NEW_ANY"}, true},
		{engine.Argument{Kind: engine.VariableArgument, Name: "PATH"}, false},
		{engine.Argument{Kind: engine.KeyArgument, Path: []string{"free"}}, true},
		{engine.Argument{Kind: engine.KeyArgument, Path: []string{"nonesuch"}}, true},
		{engine.Argument{Kind: engine.KeyArgument, Path: []string{"free", "any"}}, false},
	} {
		if got := server.Covers(c.argument); got != c.want {
			t.Errorf("Covers(%s) = %t", c.argument, got)
		}
	}
}
