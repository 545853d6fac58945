package launch

import (
	"fmt"
	"slices"
	"sync"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/shell/servercommand"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// scriptLaunches returns a launch for each command of a script that starts the config's engine.
// If there is no such command, it returns a launch without arguments, whose Unread says so.
func scriptLaunches(snapshot *sweep.Snapshot, row *sweep.Row, script *yamldoc.File) (all []Launch) {
	config := row.Config
	image, imageAt, known := configImage(config)
	common := Launch{Config: config, Engine: srt.EngineOf(config.Framework.Value), Image: image, ImageAt: imageAt}
	if !known || common.Engine == "" {
		return nil
	}
	common.snapshot = snapshot
	common.script = script
	common.doubt = sync.OnceValue(common.patchDoubt)
	if !row.HasUsualScript() {
		common.doubt = func() string {
			return "no script has the usual name for this config, and a launcher may run another script than this"
		}
	}
	var commands []servercommand.Command
	if parsed := snapshot.ParseScript(script); parsed != nil {
		commands = servercommand.Find(parsed, script.Text)
	}
	// Each export is listed with the first command that gets it, or a script would cost commands times exports.
	listed := map[bool]int{} // the number of exports listed so far, by whether Dynamo runs the command
	for _, command := range commands {
		if command.Engine != common.Engine {
			continue
		}
		exported := command.Exported[min(listed[command.Dynamo], len(command.Exported)):]
		listed[command.Dynamo] += len(exported)
		l := common.withCommand(command, exported)
		common.plugins = l.plugins
		all = append(all, l)
	}
	if len(all) == 0 {
		common.Unread = fmt.Sprintf("no command that starts %s can be read in %s; write the server's command in that script", common.Engine, script.Path)
		common.UnreadAt = script.LineAt(0)
		return []Launch{common}
	}
	return all
}

// withCommand returns the launch for one of its script's commands.
func (l Launch) withCommand(command servercommand.Command, exported []servercommand.Argument) Launch {
	l.Dynamo = command.Dynamo
	if l.Dynamo {
		l.supplied = suppliedFlags
	}
	for _, a := range slices.Concat(command.Arguments, exported) {
		a = withYAMLValue(a)
		l.Arguments = append(l.Arguments, Argument{a.Argument, l.spanOf(a.At), l.spanOf(a.ValueAt)})
	}
	l.plugins = l.plugins || slices.ContainsFunc(l.Arguments, asksForPlugin)
	if len(command.Unfollowed) > 0 {
		l.open = true
		l.UnreadAt = l.spanOf(command.Unfollowed[0]).FirstLine()
		word := wording.Clip(l.UnreadAt.Text(), 60)
		l.Unread = fmt.Sprintf("the flags in %s cannot be followed in %s; set them in that script, as literal words", word, l.script.Path)
	}
	return l
}

func (l Launch) spanOf(r servercommand.Range) yamldoc.Span {
	if r.End <= r.Start || r.End > len(l.script.Text) {
		return yamldoc.Span{}
	}
	return l.script.Span(r.Start, r.End)
}

// withYAMLValue returns an argument with its value, if the script writes the argument into a file of options.
func withYAMLValue(a servercommand.Argument) servercommand.Argument {
	if a.YAML == "" {
		return a
	}
	node := yamldoc.NewFile("", "value: "+a.YAML, nil).Whole().Value().Get("value")
	if node.IsSet() {
		a.ValueAt.End = a.ValueAt.Start + len(node.Span().Text()) // the value's range leaves out a trailing YAML comment
	}
	switch {
	case a.Kind == engine.KeyArgument:
		a.Value = pythonValue(node)
	case node.Kind() != yamldoc.Bool && isLiteral(node):
		a.Values = []string{pythonText(node)}
		a.Exact = true
	}
	return a
}
