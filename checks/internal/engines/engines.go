// Package engines holds what the rules about an engine's arguments share.
package engines

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/engine/launch"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/lint"
)

// Faults are the verdicts on all arguments of the launches to judge. What cannot be judged is listed as skipped.
var Faults = lint.NewInput("engine_faults", faults, lint.Side, lint.Launches, lint.Learnt)

// A Fault is one verdict on one argument of a launch.
type Fault struct {
	engine.Verdict
	Launch   launch.Launch
	Argument launch.Argument

	// commit is that of the engine's source. It is empty for a verdict that needs none.
	commit string
	// oldLaunches returns the launches that the config had in the base.
	oldLaunches func(key string) []launch.Launch
}

func faults(pass *lint.Pass) (all []Fault) {
	oldLaunches := baseLaunches(lint.Side.Of(pass))
	for _, launch := range lint.Launches.Of(pass) {
		server, err := launch.Server(lint.Learnt.Of(pass))
		if err != nil {
			pass.Skip("%v", err)
			for _, a := range launch.Arguments {
				for _, verdict := range judgeWithoutSource(launch, a.Argument) {
					all = append(all, Fault{Verdict: verdict, Launch: launch, Argument: a, oldLaunches: oldLaunches})
				}
			}
			continue
		}
		if launch.Unread != "" {
			pass.Skip("%s", launch.Unread)
		}
		for _, judged := range launch.Judge(server) {
			for _, verdict := range judged.Verdicts {
				all = append(all, Fault{verdict, launch, judged.Argument, server.Engine.Commit, oldLaunches})
			}
		}
	}
	return all
}

// baseLaunches returns a function that gives a config's launches in the base, one for each engine and image.
func baseLaunches(view lint.View) func(key string) []launch.Launch {
	var byKey memo.Map[string, []launch.Launch]
	return func(key string) []launch.Launch {
		if view.IsBase() || view.Change() == nil || view.Change().Before(key) == nil {
			return nil
		}
		return byKey.Get(key, func() []launch.Launch {
			return slices.CompactFunc(launch.Of(view.Base(), view.Change().Before(key)), func(a, b launch.Launch) bool {
				return a.Engine == b.Engine && a.Image == b.Image && a.Dynamo == b.Dynamo
			})
		})
	}
}

// getsDashesAdded are the engines for which srt-slurm is known to put -- before every key. Another may take a key that has its own.
var getsDashesAdded = []string{"atom", "sglang", "vllm"}

func judgeWithoutSource(launch launch.Launch, a engine.Argument) []engine.Verdict {
	if verdicts := engine.JudgeDashes(a); len(verdicts) > 0 && slices.Contains(getsDashesAdded, launch.Engine) {
		return verdicts
	}
	return engine.JudgeJSON(a)
}

// Problem words the fault. It stands where the argument is written, and shows the image too.
func (f Fault) Problem(pass *lint.Pass, consequence string) lint.Problem {
	l := f.Launch
	at := f.Argument.At
	if f.Value != "" {
		at = cmp.Or(f.Argument.ValueAt, at).FirstLine()
	}
	return lint.Problem{
		At: at, Related: l.ImageAt, RelatedNote: "the image of " + l.Config.Key, Key: l.Config.Key,
		Value: fmt.Sprint(f.Status, " ", strings.ReplaceAll(f.Name, "_", "-"), " ", f.Value), Shared: true,
		Message: f.engineName() + " " + f.Message + consequence, Help: f.Help,
		Unless: func() bool {
			if f.commit == "" {
				return false
			}
			file := l.PatchedBy()
			if file != nil {
				pass.Skip("%s changes the engine, so the source of %s does not tell what it accepts", file.Path, l.Image)
			}
			return file != nil
		},
	}
}

// engineName is the engine with its version: the image's tag if that is short, and else its commit.
func (f Fault) engineName() string {
	const longestTag = 28
	switch tag := f.Launch.Image.Tag; {
	case f.commit == "":
		return f.Launch.Engine
	case tag == "" || len(tag) > longestTag:
		return fmt.Sprintf("%s at %.9s", f.Launch.Engine, f.commit)
	default:
		return f.Launch.Engine + " " + tag
	}
}

// HadIt says that the config's earlier image had the name which this one lacks. Otherwise it returns "".
// The rule must require lint.Side and lint.Learnt.
func (f Fault) HadIt(pass *lint.Pass) string {
	if !f.Unknown {
		return ""
	}
	for _, old := range f.oldLaunches(f.Launch.Config.Key) {
		if old.Engine != f.Launch.Engine || old.Image.Same(f.Launch.Image) {
			continue
		}
		server, err := old.Server(lint.Learnt.Of(pass))
		if err == nil && !slices.ContainsFunc(server.Judge(f.Argument.Argument), func(v engine.Verdict) bool { return v.Unknown }) {
			return "the base's image, " + cmp.Or(old.Image.Tag, old.Image.String()) + ", had it; "
		}
	}
	return ""
}
