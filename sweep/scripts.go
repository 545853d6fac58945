package sweep

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sweeplint/sweeplint/internal/shell"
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
	folder, suffix := singleNodeFolder, ".sh"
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
		if c.snapshot.firstFile(paths) == nil {
			paths = append(paths, r.launchedScripts(strings.TrimPrefix(folder+"/", singleNodeFolder+"/"))...)
		}
	}
	return paths
}

// Script returns the row's benchmark script, or nil.
func (r *Row) Script() *File { return r.Config.snapshot.firstFile(r.ScriptPaths()) }

func (s *Snapshot) firstFile(paths []string) *File {
	for _, name := range paths {
		if file := s.File(name); file != nil {
			return file
		}
	}
	return nil
}

// setupFolders are mounted as /configs in a job. The second is a submodule, whose files cannot be seen.
var setupFolders = []string{RecipeFolder(true) + "/configs", "utils/srt-slurm/configs"}

// SetupScriptPaths returns where a recipe's setup_script is looked for, from the repository's root.
func (s *Snapshot) SetupScriptPaths(name string) (paths []string) {
	if !insideRepo(name) {
		return nil
	}
	for _, folder := range setupFolders {
		paths = append(paths, path.Join(s.Root, folder, name), path.Join(s.Root, folder, "patches", name))
	}
	return paths
}

var mountedPath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|[^\w./-])/configs/([\w./-]+)`) })

// A SetupScript is a file that a recipe runs from the folder that is mounted as /configs.
type SetupScript struct {
	Name string
	// Node is setup_script, or the value that has /configs/NAME in it.
	Node Node
}

// SetupScripts returns the recipe's setup_script, and the files that its other values name.
func (r Recipe) SetupScripts() (found []SetupScript) {
	if node := r.Get("setup_script"); node.Text() != "" {
		found = append(found, SetupScript{node.Text(), node})
	}
	r.EachText(func(text Node) {
		if strings.Contains(text.Text(), "/configs/") {
			for _, match := range mountedPath().FindAllStringSubmatch(text.Text(), -1) {
				found = append(found, SetupScript{match[1], text})
			}
		}
	})
	return found
}

// ParseScript returns a shell script's syntax, or nil if it cannot be read. Its offsets are those of the file.
func (s *Snapshot) ParseScript(script *File) *syntax.File {
	return s.parsedScripts.Get(script, func() *syntax.File { return shell.Parse(script.Text).Syntax })
}

// ConfigsUsing returns the configs that run a recipe or a benchmark script, given by its path from the repository's root.
func (s *Snapshot) ConfigsUsing(name string) []*Config {
	return distinct(slices.Concat(s.RowsUsing(name), s.rowsRunning(name)), func(row *Row) *Config { return row.Config })
}

// EachText visits every text value of the recipe.
func (r Recipe) EachText(visit func(Node)) { eachText(r.root, visit) }

func eachText(node Node, visit func(Node)) {
	if node.Kind() == yamldoc.String {
		visit(node)
	}
	for _, value := range node.Fields() {
		eachText(value, visit)
	}
	for _, item := range node.Items() {
		eachText(item, visit)
	}
}

// A ScriptChange is an added, edited or deleted file under benchmarks/ or runners/ that is no recipe.
type ScriptChange struct {
	Old, New *File // nil where the side has none
	// Rows are the head's rows that run it, or would if it existed, as their benchmark or setup script.
	Rows []*Row
}

// Path returns the script's path at the head, or the one that it had.
func (s ScriptChange) Path() string {
	if s.New != nil {
		return s.New.Path
	}
	return s.Old.Path
}

// Alters reports whether the rows now run something else: the script is new to them, or changes in more than comments and layout.
func (s ScriptChange) Alters() bool {
	return s.Old == nil || s.New == nil || !sameMeaning(s.Old, s.New)
}

// Scripts returns the changed scripts, and the rows that they reach.
func (c *Change) Scripts() []ScriptChange { return c.scripts() }

func (c *Change) findScriptChanges() []ScriptChange {
	var changes []ScriptChange
	for _, name := range c.Files("benchmarks/*.sh", "benchmarks/*.slurm", "benchmarks/*.py", "runners/*.sh", setupFolders[0]+"/*") {
		change := ScriptChange{Old: c.Base.ProjectFile(name), New: c.Head.ProjectFile(name)}
		if change.Old == nil && change.New == nil {
			continue // a dangling link
		}
		if change.Old == nil {
			change.Old = c.BaseFile(change.New)
		}
		if strings.HasPrefix(name, setupFolders[0]+"/") {
			change.Rows = c.Head.rowsSetUpBy(c.Head.inRepository(name))
		} else {
			change.Rows = c.Head.rowsRunning(c.Head.inRepository(name))
		}
		changes = append(changes, change)
	}
	return changes
}

// rowsRunning returns the rows whose benchmark script has that path, or would have if the file existed.
func (s *Snapshot) rowsRunning(script string) []*Row {
	words := strings.Split(strings.TrimSuffix(path.Base(script), ".sh"), "_")
	// A usual name starts with the model's prefix and has the hardware third, so most configs need no parse.
	rows := s.rowsRunningAmong(script, slices.DeleteFunc(slices.Clone(s.keys), func(key string) bool {
		text := s.blocks[key].Fingerprint()
		return len(words) < 3 || !strings.Contains(text, words[0]) || !strings.Contains(text, Hardware(words[2]))
	}))
	// A launcher may name a single-node script in any other way.
	if len(rows) == 0 && Match(s.inRepository(singleNodeFolder)+"/*.sh", script) {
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

// rowsSetUpBy returns the rows whose bound recipes name a setup script. Only recipes whose text holds its name are parsed.
func (s *Snapshot) rowsSetUpBy(script string) []*Row {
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
		for _, row := range s.RowsUsing(s.inRepository(recipe)) {
			names := func(b Binding) bool {
				return slices.ContainsFunc(b.Recipe.SetupScripts(), func(used SetupScript) bool { return slices.Contains(s.SetupScriptPaths(used.Name), script) })
			}
			if slices.ContainsFunc(row.Bindings(), names) && !slices.Contains(rows, row) {
				rows = append(rows, row)
			}
		}
	}
	return rows
}
