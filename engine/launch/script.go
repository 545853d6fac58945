package launch

import (
	"slices"
	"sync"

	"github.com/sweeplint/sweeplint/internal/shell/servercommand"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// scriptLaunches returns a launch for each command of a script that starts the config's engine.
// If there is none, it returns one without arguments, which says so.
func scriptLaunches(snapshot *sweep.Snapshot, config *sweep.Config, script *yamldoc.File) (all []Launch) {
	l := Launch{Config: config, Engine: srt.EngineOf(config.Framework.Value), snapshot: snapshot, script: script}
	var known bool
	l.Image, l.ImageAt, known = configImage(config)
	if !known || l.Engine == "" {
		return nil
	}
	var commands []servercommand.Command
	if parsed := snapshot.ParseScript(script); parsed != nil {
		commands = servercommand.Find(parsed, script.Text)
	}
	span := func(r servercommand.Range) yamldoc.Span {
		if r.End <= r.Start || r.End > len(script.Text) {
			return yamldoc.Span{}
		}
		return script.Span(r.Start, r.End)
	}
	l.patchedBy = sync.OnceValue(l.findPatch)
	// Each export is listed with the first command that gets it, or a script would cost commands times exports.
	listed := map[bool]int{} // by whether Dynamo runs the command
	for _, command := range commands {
		if command.Engine != l.Engine {
			continue
		}
		exported := command.Exported[min(listed[command.Dynamo], len(command.Exported)):]
		listed[command.Dynamo] += len(exported)
		l.Dynamo = command.Dynamo
		l.Arguments = nil
		for _, a := range slices.Concat(command.Arguments, exported) {
			l.Arguments = append(l.Arguments, Argument{a.Argument, span(a.At), span(a.ValueAt)})
		}
		l.plugins = l.plugins || slices.ContainsFunc(l.Arguments, asksForPlugin)
		all = append(all, l)
	}
	if len(all) == 0 {
		l.Unread = "no command that starts " + l.Engine + " can be read in " + script.Path
		return []Launch{l}
	}
	return all
}
