package sweep

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sweeplint/sweeplint/internal/shell"
	"github.com/sweeplint/sweeplint/internal/support/sets"
	"github.com/sweeplint/sweeplint/internal/support/wildcard"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

const singleNodeFolder = "benchmarks/single_node"

// ScriptPaths returns the paths at which a launcher looks for the row's benchmark script, in order of preference.
// Paths start at the repository's root. A row under srt-recipe-dir has no script. If no script has a conventional name,
// the list continues with the scripts that the row's launchers name.
func (r *Row) ScriptPaths() []string {
	paths := r.usualScriptPaths()
	if len(paths) == 0 || r.Config.Multinode || r.HasUsualScript() {
		return paths
	}
	folder := path.Join(r.Config.snapshot.Root, singleNodeFolder)
	return append(paths, r.launchedScripts(strings.TrimPrefix(path.Dir(paths[0])+"/", folder+"/"))...)
}

// HasUsualScript reports whether the row's script has a conventional name. Any other script is a guess from the launchers' text.
func (r *Row) HasUsualScript() bool { return r.Config.snapshot.firstFile(r.usualScriptPaths()) != nil }

func (r *Row) usualScriptPaths() []string {
	c := r.Config
	hasSingleNodeRecipe := len(r.Recipes) > 0 && !c.Multinode
	if c.RecipeDir.Value != "" || c.Malformed || hasSingleNodeRecipe {
		return nil
	}
	folder := singleNodeFolder
	suffix := ".sh"
	if c.Multinode {
		folder = "benchmarks/multi_node"
	} else if r.Field("spec-decoding") == "mtp" {
		suffix = "_mtp.sh"
	}
	switch {
	case r.Scenario.Type == AgenticCoding:
		folder += "/agentic"
	case r.Scenario.Type != FixedSeqLen:
		return nil
	case c.snapshot.list(folder)["fixed_seq_len"].Dir:
		folder += "/fixed_seq_len"
	}
	stem := c.ModelPrefix.Value + "_" + c.Precision.Value + "_" + Hardware(c.Runner.Value)
	if c.ModelPrefix.Value == "" || c.Runner.Value == "" || strings.Contains(stem+c.Framework.Value, "/") {
		return nil
	}
	paths := []string{path.Join(c.snapshot.Root, folder, stem+"_"+c.Framework.Value+suffix)}
	if !c.Multinode {
		paths = append(paths, path.Join(c.snapshot.Root, folder, stem+suffix))
	}
	return paths
}

// Script returns the row's benchmark script, or nil.
func (r *Row) Script() *yamldoc.File { return r.Config.snapshot.firstFile(r.ScriptPaths()) }

func (s *Snapshot) firstFile(paths []string) *yamldoc.File {
	for _, name := range paths {
		if file := s.File(name); file != nil {
			return file
		}
	}
	return nil
}

// SetupFolder contains the setup scripts that recipes name. The path starts at the project's root.
const SetupFolder = "benchmarks/multi_node/srt-slurm-recipes/configs"

// setupFolders are mounted as /configs in a job. The second folder is in a submodule, whose files sweeplint cannot read.
var setupFolders = []string{SetupFolder, "utils/srt-slurm/configs"}

// SetupScriptPaths returns the paths at which a job looks for a recipe's setup_script. Paths start at the repository's root.
func (s *Snapshot) SetupScriptPaths(name string) (paths []string) {
	if !insideRepo(name) {
		return nil
	}
	for _, folder := range setupFolders {
		paths = append(paths, path.Join(s.Root, folder, name), path.Join(s.Root, folder, "patches", name))
	}
	return paths
}

// ParseScript returns a shell script's syntax tree, or nil if the script does not parse. Offsets in the tree are offsets in the file.
func (s *Snapshot) ParseScript(script *yamldoc.File) *syntax.File {
	return s.parsedScripts.Get(script, func() *syntax.File { return shell.Parse(script.Text).Syntax })
}

// ConfigsUsing returns the configs that run a recipe or a benchmark script, given by its path from the repository's root.
func (s *Snapshot) ConfigsUsing(name string) []*Config {
	return sets.Distinct(slices.Concat(s.RowsUsing(name), s.RowsRunning(name)), func(row *Row) *Config { return row.Config })
}

// RowsRunning returns the rows whose benchmark script has the given path, or would have if the file existed.
func (s *Snapshot) RowsRunning(script string) []*Row {
	rows := s.rowsRunningAmong(script, s.keysSuggestedBy(script))
	// A launcher may give a single-node script an unconventional name, so any config may run the script.
	if len(rows) == 0 && wildcard.Match(s.InRepository(singleNodeFolder)+"/*.sh", script) {
		return s.rowsRunningAmong(script, s.keys)
	}
	return rows
}

// keysSuggestedBy returns the configs whose text contains the model prefix and the hardware of a conventional
// script name, PREFIX_PRECISION_HARDWARE. It parses no config.
func (s *Snapshot) keysSuggestedBy(script string) []string {
	words := strings.Split(strings.TrimSuffix(path.Base(script), ".sh"), "_")
	return slices.DeleteFunc(slices.Clone(s.keys), func(key string) bool {
		text := s.blocks[key].Fingerprint()
		return len(words) < 3 || !strings.Contains(text, words[0]) || !strings.Contains(text, Hardware(words[2]))
	})
}

func (s *Snapshot) rowsRunningAmong(script string, keys []string) (rows []*Row) {
	for _, key := range keys {
		for _, row := range s.Config(key).Rows {
			paths := row.ScriptPaths()
			if i := slices.Index(paths, script); i >= 0 && s.firstFile(paths[:i]) == nil {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// RowsSetUpBy returns the rows whose bound recipes name a setup script. It parses only the recipes whose text contains the script's name.
func (s *Snapshot) RowsSetUpBy(script string) []*Row {
	mentions := func(name string) bool {
		file := s.ProjectFile(name)
		return file != nil && strings.Contains(file.Text, path.Base(script))
	}
	isScript := func(used srt.SetupScript) bool { return slices.Contains(s.SetupScriptPaths(used.Name), script) }
	runsScript := func(b Binding) bool { return slices.ContainsFunc(b.Recipe.SetupScripts(), isScript) }
	inDefaults := slices.ContainsFunc(s.DefaultsPaths(), mentions)
	var rows []*Row
	for _, recipe := range s.RecipePaths() {
		if !inDefaults && !mentions(recipe) {
			continue
		}
		for _, row := range s.RowsUsing(s.InRepository(recipe)) {
			if slices.ContainsFunc(row.Bindings(), runsScript) && !slices.Contains(rows, row) {
				rows = append(rows, row)
			}
		}
	}
	return rows
}
