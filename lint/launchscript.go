package lint

import (
	"slices"

	"github.com/sweeplint/sweeplint/internal/parse/servercommand"
	"github.com/sweeplint/sweeplint/sweep"
)

// scriptLaunches returns a launch for each command of a script that starts the config's engine.
// If there is none, it returns one without arguments, which says so.
func scriptLaunches(snapshot *sweep.Snapshot, config *sweep.Config, script *sweep.File) (all []Launch) {
	l := Launch{Config: config, Engine: sweep.EngineOf(config.Framework.Value), snapshot: snapshot, script: script}
	var known bool
	if l.Image, l.ImageAt, known = configImage(config); !known || l.Engine == "" {
		return nil
	}
	var commands []servercommand.Command
	if parsed := snapshot.ParseScript(script); parsed != nil {
		commands = servercommand.Find(parsed, script.Text)
	}
	span := func(r servercommand.Range) sweep.Span {
		if r.End <= r.Start || r.End > len(script.Text) {
			return sweep.Span{}
		}
		return script.Span(r.Start, r.End)
	}
	for _, command := range slices.DeleteFunc(commands, func(c servercommand.Command) bool { return c.Engine != l.Engine }) {
		l.Dynamo, l.Arguments = command.Dynamo, nil
		for _, a := range command.Arguments {
			l.Arguments = append(l.Arguments, Argument{a.Argument, span(a.At), span(a.ValueAt)})
		}
		all = append(all, l)
	}
	if len(all) == 0 {
		l.Unread = "no command that starts " + l.Engine + " can be read in " + script.Path
		return []Launch{l}
	}
	return all
}
