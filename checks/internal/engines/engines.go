// Package engines has the input that the rules about an engine's arguments share.
package engines

import (
	"cmp"
	"fmt"
	"strings"
	"sync"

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
	// leveled returns the verdict with the doubts about the job taken into account. Only a refusal has those from the start.
	leveled func() engine.Verdict
	base    *base
	code    *ownCode
}

func faults(pass *lint.Pass) (all []Fault) {
	base := &base{view: lint.Side.Of(pass), learnt: lint.Learnt.Of(pass)}
	code := newOwnCode(base.view.Snapshot)
	for _, l := range lint.Launches.Of(pass) {
		result := judge(pass, l, base)
		for i, a := range result.quick {
			for n, verdict := range a.Verdicts {
				fault := Fault{Verdict: verdict, Launch: l, Argument: a.Argument, commit: result.commit, base: base, code: code}
				fault.leveled = func() engine.Verdict { return result.full()[i].Verdicts[n] }
				if verdict.Status == engine.Refused {
					fault.Verdict = fault.leveled()
				}
				all = append(all, fault)
			}
		}
	}
	return all
}

// A judgement has a launch's arguments with their verdicts, twice. Searching a job's scripts for patches is slow, and most
// verdicts are old warnings that are never shown. So quick leaves that search out, and full is computed on demand.
type judgement struct {
	quick  []launch.Judged
	full   func() []launch.Judged
	commit string
}

func judge(pass *lint.Pass, l launch.Launch, base *base) judgement {
	server, err := l.Server(lint.Learnt.Of(pass))
	if err != nil {
		skip(pass, l, l.ImageAt, err.Error())
		judged := l.JudgeWithoutSource()
		return judgement{quick: judged, full: func() []launch.Judged { return judged }}
	}
	if l.Unread != "" {
		skip(pass, l, l.UnreadAt, l.Unread)
	}
	server.Replaced = func() []*engine.Vocabulary { return launch.Engines(base.replaced(l), base.learnt) }
	full := sync.OnceValue(func() []launch.Judged { return l.Judge(server) })
	return judgement{quick: judgeQuickly(l, server), full: full, commit: server.Engine.Commit}
}

// judgeQuickly judges a launch without searching its scripts for patches. A patch changes a verdict's level, and nothing else.
func judgeQuickly(l launch.Launch, server engine.Server) []launch.Judged {
	server.JobDoubt = nil
	return l.Judge(server)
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
		Advisory: f.Doubtful,
		StopsJob: f.IsError(),
		Finish:   f.finish,
	}
}

// finish sets a problem's help. It withdraws the problem if the repository shows that the argument works:
// the repository's own code reads or adds the name, or the base already passes the argument to the same image.
func (f Fault) finish(problem *lint.Problem) bool {
	if f.Status == engine.Deprecated && f.base.hasFault(f) {
		return false
	}
	isUnreadVariable := f.Unknown && f.Argument.Kind == engine.VariableArgument
	if isUnreadVariable && f.code.readsVariable(f.Name, f.Argument.At.File) {
		return false
	}
	verdict := f.leveled()
	if verdict.Unsure != "" {
		isUnknownFlag := f.Unknown && f.Argument.Kind == engine.FlagArgument
		isAdded := isUnknownFlag && f.code.addsFlag(f.Name)
		if isAdded || f.base.hasFault(f) {
			return false
		}
	}
	problem.Help = f.base.hadName(f) + verdict.Advice()
	return true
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
