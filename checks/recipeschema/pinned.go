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

// A pinned is the schema of the srt-slurm that the repository pins.
type pinned struct {
	schema *schema.Schema
	// name is srt-slurm with its commit.
	name       string
	patches    func() patches
	violations map[srt.Recipe][]schema.Violation
}

type compiledSchema struct {
	schema *schema.Schema
	err    error
}

// compiled serves both sides of a change, and each check of a language server.
var compiled memo.Map[string, compiledSchema]

// loadPinned returns nil where there is no schema, and says so if there should be one.
func loadPinned(pass *lint.Pass, patches func() patches) *pinned {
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
		pass.Skip("the schema of %s cannot be used: %s", name, wording.Clip(strings.Join(strings.Fields(c.err.Error()), " "), 200))
		return nil
	}
	return &pinned{c.schema, name, patches, map[srt.Recipe][]schema.Violation{}}
}

// check reports the recipe's violations, and returns them.
func (p *pinned) check(job jobs.Job) []schema.Violation {
	if _, done := p.violations[job.Recipe]; !done {
		p.violations[job.Recipe] = slices.DeleteFunc(p.schema.ValidateRecipe(job.Recipe), func(v schema.Violation) bool {
			return isBinders(job, v) || p.patches().excuse(v)
		})
	}
	for _, v := range p.violations[job.Recipe] {
		fault := jobs.Fault{
			InRecipe: v.At, OfRecipe: true, Value: v.Message, Help: v.Help, StopsJob: true,
			Message: fmt.Sprintf("%s, so %s would refuse the recipe once its jobs are scheduled", v.Message, p.name),
		}
		switch {
		case v.Kind == schema.UnknownField:
			fault.Help = wording.Suggest(v.Name, v.Known, cmp.Or(placeAdvice(v.Path, v.Name), "remove it, or pin an srt-slurm that has it"))
		case v.Kind == schema.MissingField && len(v.Path) == 0:
			fault.InRecipe = job.Recipe.Span()
		case v.Kind == schema.WrongValue && isQuotedValue(v.Node):
			// Its loader converts some text, although its schema does not.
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
	return node.Kind() == yamldoc.String && (isNumber || isSwitch)
}

// binderFields are what the launcher adds, overwrites or strips before srt-slurm reads a recipe.
var binderFields = []string{
	"schema", "model", "model.path", "model.container", "model.precision", "identity.model*", "identity.container*", "resources.gpus_per_node",
	"roles.*.workers", "roles.*.gpus", "benchmark.concurrencies", "benchmark.env.CONC", "telemetry.enabled", "telemetry.*.port",
	"sbatch_directives.mem", "sbatch_directives.mem-per-*", "roles.*.srun_options.mem", "roles.*.srun_options.mem-per-*",
	"*env*.*_SIMULATE_ACC_*", "*env*.*_NUM_ACCEPTED_TOKENS",
}

// isBinders reports whether a violation is in a value that does not reach srt-slurm as it is written.
func isBinders(job jobs.Job, v schema.Violation) bool {
	path := v.Path
	if v.Kind == schema.UnknownField || v.Kind == schema.MissingField {
		path = append(slices.Clip(path), v.Name)
	}
	switch field := strings.Join(path, "."); {
	case v.Kind == schema.MissingField && (field == "resources" || field == "name" && job.Recipe.Name != ""):
		return true
	case v.Kind != schema.UnknownField && strings.HasPrefix(v.Node.Text(), "@"):
		return true
	default:
		return wildcard.MatchAny(binderFields, field) || !job.Config.Multinode && field == "roles.agg.nodes"
	}
}

// patches holds the lines that the repository's patches add to srt-slurm. They change its code, and may leave its schema stale.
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

// adds reports whether a name stands in the added lines as a whole word.
func (p patches) adds(name string) bool {
	isSeparator := func(r rune) bool {
		return r != '_' && r != '-' && (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	}
	return name != "" && strings.Contains(string(p), name) && (strings.ContainsFunc(name, isSeparator) || slices.Contains(strings.FieldsFunc(string(p), isSeparator), name))
}

// excuse reports whether a patch may add the unknown field or value, or declare the field anew.
func (p patches) excuse(v schema.Violation) bool {
	field := v.Name
	if v.Kind == schema.UnknownField || v.Kind == schema.NotAChoice {
		return p.adds(v.Name)
	} else if v.Kind != schema.MissingField && len(v.Path) > 0 {
		field = v.Path[len(v.Path)-1]
	}
	declaration := "+    " + field + ": "
	return field != "" && (strings.HasPrefix(string(p), declaration) || strings.Contains(string(p), "\n"+declaration))
}
