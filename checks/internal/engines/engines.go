// Package engines has the input that the rules about an engine's arguments share.
package engines

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/launch"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// Faults are the verdicts on all arguments of the launches to judge. What cannot be judged is listed as skipped.
var Faults = lint.NewInput("engine_faults", faults, lint.Side, lint.Launches, lint.Learnt)

// A Fault is one verdict on one argument of a launch.
type Fault struct {
	engine.Verdict
	Launch   launch.Launch
	Argument launch.Argument

	// commit is the commit of the engine's source. It is empty for a verdict that needs no source.
	commit string
	base   *base
	code   *ownCode
}

func faults(pass *lint.Pass) (all []Fault) {
	base := &base{view: lint.Side.Of(pass), learnt: lint.Learnt.Of(pass)}
	code := newOwnCode(base.view.Snapshot)
	for _, l := range lint.Launches.Of(pass) {
		judged, commit := judge(pass, l, base)
		for _, a := range judged {
			for _, verdict := range a.Verdicts {
				all = append(all, Fault{Verdict: verdict, Launch: l, Argument: a.Argument, commit: commit, base: base, code: code})
			}
		}
	}
	return all
}

// judge returns a launch's arguments with their verdicts, and the commit of the source that gave the verdicts.
func judge(pass *lint.Pass, l launch.Launch, base *base) (judged []launch.Judged, commit string) {
	server, err := l.Server(lint.Learnt.Of(pass))
	if err != nil {
		skip(pass, l, l.ImageAt, err.Error())
		return l.JudgeWithoutSource(), ""
	}
	if l.Unread != "" {
		skip(pass, l, l.UnreadAt, l.Unread)
	}
	server.Replaced = func() []*engine.Vocabulary { return base.replacedEngines(l) }
	return l.Judge(server), server.Engine.Commit
}

// skip lists a job as unjudged. The place is annotated if the change touches or starts the job.
func skip(pass *lint.Pass, l launch.Launch, at yamldoc.Span, reason string) {
	view := lint.Side.Of(pass)
	switch {
	case view.IsBase():
	case view.Affects(l.Config.Key):
		pass.SkipUnknownAt(at, reason)
	case view.All():
		pass.Skip("%s", reason)
	}
}

// Problem returns the fault as a problem at the argument, with the image as its related place. The consequence ends its message.
func (f Fault) Problem(consequence string) lint.Problem {
	at := f.Argument.At
	if f.Value != "" {
		at = cmp.Or(f.Argument.ValueAt, at).FirstLine()
	}
	name := strings.ReplaceAll(f.Name, "_", "-")
	return lint.Problem{
		At:          at,
		Related:     f.Launch.ImageAt,
		RelatedNote: "the image of " + f.Launch.Config.Key,
		Key:         f.Launch.Config.Key,
		// An error is new even where the base had a warning about the same name.
		Value:    fmt.Sprint(f.Status, " ", name, " ", f.Value, " ", f.IsError()),
		Fact:     name + " in " + f.Launch.Image.Name(),
		Shared:   true,
		Message:  f.engineName() + " " + f.Message + consequence,
		Help:     f.base.hadName(f) + f.Advice(),
		Advisory: f.Doubtful,
		StopsJob: f.IsError(),
		Unless:   f.isExcused,
	}
}

// isExcused reports whether the repository shows that the argument works: its own code reads or adds the name,
// or the base already passes the argument to the same image.
func (f Fault) isExcused() bool {
	isLikely := f.Unsure != ""
	switch {
	case !f.Unknown:
	case f.Argument.Kind == engine.VariableArgument && f.code.readsVariable(f.Name, f.Argument.At.File):
		return true
	case f.Argument.Kind == engine.FlagArgument && isLikely && f.code.addsFlag(f.Name):
		return true
	}
	mayWork := isLikely || f.Status == engine.Deprecated
	return mayWork && f.base.hasFault(f)
}

// engineName returns the engine with its version: the image's tag if that is short, and else the source's commit.
func (f Fault) engineName() string {
	const longestTag = 28
	tag := f.Launch.Image.Tag
	switch {
	case f.commit == "":
		return f.Launch.Engine
	case tag == "" || len(tag) > longestTag:
		return fmt.Sprintf("%s at %.9s", f.Launch.Engine, f.commit)
	default:
		return f.Launch.Engine + " " + tag
	}
}
