package lint

import (
	"errors"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sweeplint/sweeplint/engine/launch"
	"github.com/sweeplint/sweeplint/internal/shell"
	"github.com/sweeplint/sweeplint/internal/support/parallel"
	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/plan"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// The inputs that are derived from other inputs, with NewInput.
var (
	// Bindings are the rows to judge with the recipes that they run, failures to bind included.
	// A Malformed config has none, and a recipe that does not parse is listed as skipped.
	Bindings = NewInput("bindings", bindings, Side)

	// Scripts are the shell scripts to judge, under benchmarks/ and runners/.
	Scripts = NewInput("scripts", scripts, Side)

	// Launches are the engines that the configs to judge start, with their arguments.
	// Unlike Bindings, they include the configs whose script the change edits.
	Launches = NewInput("launches", launches, Side)

	// Plan is what the change's new entries start, with the pull request's labels where they are known. It needs a base.
	Plan = NewInput("plan", func(pass *Pass) *plan.Plan { return pass.context.Plan() }, Change, PR)
)

func bindings(pass *Pass) []sweep.Binding {
	configs := slices.DeleteFunc(Side.Of(pass).BoundConfigs(), func(c *sweep.Config) bool { return c.Malformed })
	all := slices.Concat(parallel.Map(configs, (*sweep.Config).Bindings)...)
	for _, b := range all {
		if errors.Is(b.Err, srt.ErrBrokenRecipe) {
			pass.Skip("%s does not parse", b.Ref.Path)
		} else if errors.Is(b.Err, sweep.ErrBrokenDefaults) {
			pass.Skip("a file in %s does not parse", srt.DefaultsFolder)
		}
	}
	return all
}

// A Script is a parsed shell script.
type Script struct {
	File *yamldoc.File
	// Syntax is nil if the script does not parse. Its offsets are those of File.
	Syntax *syntax.File
	// Faults are what keeps the script from parsing, or its broken continuations.
	Faults []Problem
	// Unread says why the script could be neither parsed nor faulted, and UnreadAt where.
	Unread   string
	UnreadAt yamldoc.Span
}

func scripts(pass *Pass) []Script {
	files := Side.Of(pass).Files("benchmarks/*.sh", "benchmarks/*.slurm", "runners/*.sh")
	all := make([]Script, len(files))
	for i, parsed := range parallel.Map(files, func(file *yamldoc.File) shell.Script { return shell.Parse(file.Text) }) {
		all[i] = Script{File: files[i], Syntax: parsed.Syntax}
		if parsed.Unread != "" {
			all[i].Unread = parsed.Unread
			all[i].UnreadAt = files[i].LineAt(parsed.UnreadAt)
			pass.Skip("%s is not checked, since %s", files[i].Path, parsed.Unread)
		}
		for _, fault := range parsed.Faults {
			at := files[i].Span(fault.Start, fault.End)
			all[i].Faults = append(all[i].Faults, Problem{At: at, Message: fault.Message, Help: fault.Help, Advisory: fault.Doubtful})
		}
	}
	return all
}

func launches(pass *Pass) []launch.Launch {
	view := Side.Of(pass)
	configs := sets.Distinct(append(view.BoundConfigs(), configsOfChangedScripts(view)...), func(c *sweep.Config) *sweep.Config { return c })
	return slices.Concat(parallel.Map(configs, func(c *sweep.Config) []launch.Launch { return launch.Of(view.Snapshot, c) })...)
}

// configsOfChangedScripts returns this side's configs that run a script which the change edits.
func configsOfChangedScripts(view View) []*sweep.Config {
	if view.All() {
		return nil
	}
	var configs []*sweep.Config
	for _, script := range view.Change().Scripts() {
		for _, row := range script.Rows {
			config := row.Config
			if view.IsBase() {
				config = view.Change().Before(config.Key)
			}
			if config != nil {
				configs = append(configs, config)
			}
		}
	}
	return configs
}
