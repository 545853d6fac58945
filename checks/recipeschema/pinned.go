package recipeschema

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/wildcard"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/schema"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A pinnedSchema is the recipe schema of the srt-slurm commit that the repository pins.
type pinnedSchema struct {
	schema *schema.Schema
	// name is "srt-slurm" followed by the pinned commit, for messages.
	name       string
	patches    func() patches
	violations map[srt.Recipe][]schema.Violation
}

type compiledSchema struct {
	schema *schema.Schema
	err    error
}

// compiled caches srt-slurm's schemas by their text, for both sides of a change and for repeated checks in the language
// server.
var compiled memo.Map[string, compiledSchema]

// loadPinned returns the pinned srt-slurm's schema, or nil. If a schema is pinned but unavailable, it lists the check as skipped.
func loadPinned(pass *lint.Pass, patches func() patches) *pinnedSchema {
	learnt, err := lint.Learnt.Of(pass).RecipeSchema(lint.Side.Of(pass).Snapshot)
	if err != nil {
		if !errors.Is(err, lint.ErrNotPinned) {
			pass.Skip("%v", err)
		}
		return nil
	}
	name := strings.TrimSpace(fmt.Sprintf("srt-slurm %.9s", learnt.Commit))
	c := compiled.Get(learnt.Text, func() (c compiledSchema) {
		c.schema, c.err = schema.Recipes(learnt.Text)
		return c
	})
	if c.err != nil {
		reason := strings.Join(strings.Fields(c.err.Error()), " ")
		pass.Skip("the schema of %s cannot be used: %s", name, wording.Clip(reason, 200))
		return nil
	}
	return &pinnedSchema{schema: c.schema, name: name, patches: patches, violations: map[srt.Recipe][]schema.Violation{}}
}

// check reports and returns a recipe's violations of srt-slurm's schema.
func (p *pinnedSchema) check(job jobs.Job) []schema.Violation {
	if _, done := p.violations[job.Recipe]; !done {
		p.violations[job.Recipe] = slices.DeleteFunc(p.schema.ValidateRecipe(job.Recipe), func(v schema.Violation) bool {
			return isSetByLauncher(job, v) || p.patches().mayAllow(v)
		})
	}
	for _, v := range p.violations[job.Recipe] {
		fault := jobs.Fault{
			InRecipe: v.At,
			OfRecipe: true,
			Value:    v.Message,
			Help:     v.Help,
			StopsJob: true,
			Message:  fmt.Sprintf("%s, so %s would refuse the recipe once its jobs are scheduled", v.Message, p.name),
		}
		switch {
		case v.Kind == schema.UnknownField:
			fault.Help = wording.Suggest(v.Name, v.Known, cmp.Or(placeAdvice(v.Path, v.Name), "remove it, or pin an srt-slurm that has it"))
		case v.Kind == schema.MissingField && len(v.Path) == 0:
			fault.InRecipe = job.Recipe.Span()
		case v.Kind == schema.WrongValue && isQuotedValue(v.Node):
			// srt-slurm's loader converts some quoted numbers and booleans, although its schema refuses them.
			fault.Advisory = true
			fault.StopsJob = false
			fault.Help = "write it without quotes"
			fault.Message = fmt.Sprintf("%s by the schema of %s", v.Message, p.name)
		}
		job.Report(fault)
	}
	return p.violations[job.Recipe]
}

func isMisspelling(v schema.Violation) bool { return len(wording.Misspelt(v.Name, v.Known)) > 0 }

func isQuotedValue(node yamldoc.Node) bool {
	_, isNumber := node.Float()
	_, isSwitch := node.Bool()
	isConvertible := isNumber || isSwitch
	return node.Kind() == yamldoc.String && isConvertible
}

// launcherFields are the recipe fields that the launcher adds, overwrites or removes before srt-slurm reads a recipe.
var launcherFields = []string{
	"schema", "model", "model.path", "model.container", "model.precision", "identity.model*", "identity.container*", "resources.gpus_per_node",
	"roles.*.workers", "roles.*.gpus", "benchmark.concurrencies", "benchmark.env.CONC", "telemetry.enabled", "telemetry.*.port",
	"sbatch_directives.mem", "sbatch_directives.mem-per-*", "roles.*.srun_options.mem", "roles.*.srun_options.mem-per-*",
	"*env*.*_SIMULATE_ACC_*", "*env*.*_NUM_ACCEPTED_TOKENS",
}

// isSetByLauncher reports whether a schema violation is in a value that the launcher replaces before srt-slurm reads the
// recipe.
func isSetByLauncher(job jobs.Job, v schema.Violation) bool {
	path := v.Path
	if v.Kind == schema.UnknownField || v.Kind == schema.MissingField {
		path = append(slices.Clip(path), v.Name)
	}
	field := strings.Join(path, ".")
	isMissing := v.Kind == schema.MissingField
	switch {
	case isMissing && field == "resources":
		return true
	case isMissing && field == "name" && job.Recipe.Name != "":
		return true
	case v.Kind != schema.UnknownField && strings.HasPrefix(v.Node.Text(), "@"):
		return true
	case !job.Config.Multinode && field == "roles.agg.nodes":
		return true
	}
	return wildcard.MatchAny(launcherFields, field)
}

// patches is the text that the repository's patches add to srt-slurm.
// A patch changes srt-slurm's code, and may leave its schema out of date.
type patches string

const patchFiles = "runners/srt-slurm/patches/*.patch"

func patchesOf(snapshot *sweep.Snapshot) func() patches {
	return sync.OnceValue(func() patches {
		var added strings.Builder
		for _, name := range snapshot.ProjectPaths(patchFiles) {
			if file := snapshot.ProjectFile(name); file != nil {
				for line := range strings.Lines(file.Text) {
					if strings.HasPrefix(line, "+") && !strings.HasPrefix(line, "+++ ") {
						added.WriteString(line)
					}
				}
			}
		}
		return patches(added.String())
	})
}

// adds reports whether the lines that the patches add contain a name as a whole word.
func (p patches) adds(name string) bool {
	if name == "" || !strings.Contains(string(p), name) {
		return false
	}
	return strings.ContainsFunc(name, isWordSeparator) || slices.Contains(strings.FieldsFunc(string(p), isWordSeparator), name)
}

func isWordSeparator(r rune) bool { return !strings.ContainsRune(wording.Alphanumeric+"_-", r) }

// mayAllow reports whether a patch may make a schema violation valid, by adding the unknown field or value or by redeclaring the field.
func (p patches) mayAllow(v schema.Violation) bool {
	if v.Kind == schema.UnknownField || v.Kind == schema.NotAChoice {
		return p.adds(v.Name)
	}
	field := v.Name
	if v.Kind != schema.MissingField && len(v.Path) > 0 {
		field = v.Path[len(v.Path)-1]
	}
	declaration := "+    " + field + ": "
	isRedeclared := strings.HasPrefix(string(p), declaration) || strings.Contains(string(p), "\n"+declaration)
	return field != "" && isRedeclared
}
