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

// ScriptPaths returns the names under which a launcher looks for the row's benchmark script, the preferred one
// first, from the repository's root. A row under srt-recipe-dir has none. If no script has a usual name,
// those that the row's own launchers name otherwise follow.
func (r *Row) ScriptPaths() []string {
	c := r.Config
	if c.RecipeDir.Value != "" || c.Malformed || len(r.Recipes) > 0 && !c.Multinode {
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
	case c.snapshot.List(folder)["fixed_seq_len"].Dir:
		folder += "/fixed_seq_len"
	}
	stem := c.ModelPrefix.Value + "_" + c.Precision.Value + "_" + Hardware(c.Runner.Value)
	if c.ModelPrefix.Value == "" || c.Runner.Value == "" || strings.Contains(stem+c.Framework.Value, "/") {
		return nil
	}
	paths := []string{path.Join(c.snapshot.Root, folder, stem+"_"+c.Framework.Value+suffix)}
	if !c.Multinode {
		paths = append(paths, path.Join(c.snapshot.Root, folder, stem+suffix))
		if c.snapshot.firstFile(paths) == nil {
			paths = append(paths, r.launchedScripts(strings.TrimPrefix(folder+"/", singleNodeFolder+"/"))...)
		}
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

// SetupFolders are mounted as /configs in a job. The second is a submodule, whose files cannot be seen.
var SetupFolders = []string{RecipeFolder(true) + "/configs", "utils/srt-slurm/configs"}

// SetupScriptPaths returns where a recipe's setup_script is looked for, from the repository's root.
func (s *Snapshot) SetupScriptPaths(name string) (paths []string) {
	if !insideRepo(name) {
		return nil
	}
	for _, folder := range SetupFolders {
		paths = append(paths, path.Join(s.Root, folder, name), path.Join(s.Root, folder, "patches", name))
	}
	return paths
}

// ParseScript returns a shell script's syntax, or nil if it cannot be read. Its offsets are those of the file.
func (s *Snapshot) ParseScript(script *yamldoc.File) *syntax.File {
	return s.parsedScripts.Get(script, func() *syntax.File { return shell.Parse(script.Text).Syntax })
}

// ConfigsUsing returns the configs that run a recipe or a benchmark script, given by its path from the repository's root.
func (s *Snapshot) ConfigsUsing(name string) []*Config {
	return sets.Distinct(slices.Concat(s.RowsUsing(name), s.RowsRunning(name)), func(row *Row) *Config { return row.Config })
}

// RowsRunning returns the rows whose benchmark script has that path, or would have if the file existed.
func (s *Snapshot) RowsRunning(script string) []*Row {
	words := strings.Split(strings.TrimSuffix(path.Base(script), ".sh"), "_")
	// A usual name starts with the model's prefix and has the hardware third, so most configs need no parse.
	rows := s.rowsRunningAmong(script, slices.DeleteFunc(slices.Clone(s.keys), func(key string) bool {
		text := s.blocks[key].Fingerprint()
		return len(words) < 3 || !strings.Contains(text, words[0]) || !strings.Contains(text, Hardware(words[2]))
	}))
	// A launcher may name a single-node script in any other way.
	if len(rows) == 0 && wildcard.Match(s.InRepository(singleNodeFolder)+"/*.sh", script) {
		return s.rowsRunningAmong(script, s.keys)
	}
	return rows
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

// RowsSetUpBy returns the rows whose bound recipes name a setup script. Only recipes whose text holds its name are parsed.
func (s *Snapshot) RowsSetUpBy(script string) []*Row {
	mentions := func(name string) bool {
		file := s.ProjectFile(name)
		return file != nil && strings.Contains(file.Text, path.Base(script))
	}
	inDefaults := slices.ContainsFunc(s.DefaultsPaths(), mentions)
	var rows []*Row
	for _, recipe := range s.RecipePaths() {
		if !inDefaults && !mentions(recipe) {
			continue
		}
		for _, row := range s.RowsUsing(s.InRepository(recipe)) {
			names := func(b Binding) bool {
				return slices.ContainsFunc(b.Recipe.SetupScripts(), func(used srt.SetupScript) bool { return slices.Contains(s.SetupScriptPaths(used.Name), script) })
			}
			if slices.ContainsFunc(row.Bindings(), names) && !slices.Contains(rows, row) {
				rows = append(rows, row)
			}
		}
	}
	return rows
}
