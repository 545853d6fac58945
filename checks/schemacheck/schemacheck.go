// Package schemacheck implements the schema rule.
package schemacheck

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/parallel"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/schema"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

//go:embed doc.md
var doc string

// Rule reports a field or value in a config, a new changelog entry or runners.yaml that upstream's validator refuses.
var Rule = &lint.Rule{
	Name:     "schema",
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Options:  []*lint.Option{knownFields},
	Requires: []lint.Requirement{lint.Side},
	Run:      run,
	// Nearly every change needs the master and changelog schemas, so compile both while git reads the repository.
	Prepare: func() {
		schema.Builtin(schema.Master)
		schema.Builtin(schema.Changelog)
	},

	BlocksLoading: true,
}

var knownFields = &lint.Option{
	Name: "known-fields",
	List: true,
	Doc:  "Fields, scenario types and frameworks to accept although the built-in schemas lack them.",
	// known-fields is read from the head, because the change that introduces a field also lists the field.
	FromHead: true,
}

// A checker validates one side, and caches what it learns about the base's conventions.
type checker struct {
	pass *lint.Pass
	view lint.View
	// base is the snapshot whose conventions count. In a check without a base, that is the head.
	base *sweep.Snapshot
	// facts caches yes-or-no answers about the base, such as whether the base uses a field.
	facts             memo.Map[string, bool]
	validated         memo.Map[*sweep.Config, []schema.Violation]
	precedentsByFault memo.Map[string, []*yamldoc.Block]
	houses            memo.Map[string, []*schema.Schema]
}

func run(pass *lint.Pass) {
	view := lint.Side.Of(pass)
	c := &checker{pass: pass, view: view, base: view.Base()}
	parallel.Map(view.Configs(), c.validate)
	for _, config := range view.Configs() {
		c.checkConfig(config)
	}
	for _, entry := range slices.Concat(view.NewEntries(), view.OldEntries()) {
		c.checkEntry(entry)
	}
	if file := view.Snapshot.RunnersFile; file != nil && view.RunnersChanged() && !file.Whole().Broken() {
		c.checkRunners(file.Whole().Value())
	}
}

func (c *checker) checkConfig(config *sweep.Config) {
	violations := c.withoutKnown(slices.Clone(c.validate(config)), config, func(v schema.Violation) bool {
		return slices.ContainsFunc(c.precedents(v), func(other *yamldoc.Block) bool { return c.isPrecedent(other, config.Block) })
	})
	violations = foldMultinodeViolations(config, violations)
	if !config.Malformed && !slices.ContainsFunc(violations, isTypo) {
		violations = append(violations, c.crossCheck(config)...)
	}
	c.report(config.Key, append(violations, checkRanges(config)...))
	for _, house := range c.house(schema.Master) {
		c.report(config.Key, house.ValidateConfig(config))
	}
	for _, house := range c.house(schema.Job) {
		c.checkJobs(house, config)
	}
}

func (c *checker) validate(config *sweep.Config) []schema.Violation {
	return c.validated.Get(config, func() []schema.Violation { return schema.Builtin(schema.Master).ValidateConfig(config) })
}

// precedents returns at most two configs of the base that have the same schema violation:
// one of the two may be the config being checked.
func (c *checker) precedents(v schema.Violation) []*yamldoc.Block {
	return c.precedentsByFault.Get(fmt.Sprint(v.Kind, v.Place, " ", v.Name), func() (blocks []*yamldoc.Block) {
		c.anyConfig(v.Name, func(other *sweep.Config) bool {
			if hasWord(other.Node, v.Name) && hasViolation(c.validate(other), v) {
				blocks = append(blocks, other.Block)
			}
			return len(blocks) == 2
		})
		return blocks
	})
}

func (c *checker) checkEntry(entry *sweep.Entry) {
	builtin := schema.Builtin(schema.Changelog)
	violations := c.withoutKnown(builtin.ValidateEntry(entry), nil, func(v schema.Violation) bool {
		hasScenario := func(config *sweep.Config) bool { return config.Node.Get("scenarios", v.Name).IsSet() }
		if v.Kind == schema.NotAChoice && c.anyConfig(v.Name, hasScenario) {
			return true
		}
		return slices.ContainsFunc(c.base.EntryBlocks(), func(block *yamldoc.Block) bool {
			isCandidate := strings.Contains(block.Text(), v.Name) && c.isPrecedent(block, entry.Block)
			return isCandidate && hasViolation(builtin.ValidateEntry(c.base.Entry(block)), v)
		})
	})
	c.report("", violations)
	// A user's own schema applies only to new entries, since old entries cannot be edited to match.
	if slices.Contains(c.view.NewEntries(), entry) {
		for _, house := range c.house(schema.Changelog) {
			c.report("", house.ValidateEntry(entry))
		}
	}
}

func (c *checker) checkRunners(root yamldoc.Node) {
	builtin := schema.Builtin(schema.Runners)
	violations := c.withoutKnown(builtin.ValidateFile(root), nil, func(v schema.Violation) bool {
		old := c.base.RunnersFile
		return old != nil && c.view.Change() != nil && hasViolation(builtin.ValidateFile(old.Whole().Value()), v)
	})
	if len(violations) == 0 {
		violations = crossCheckRunners(root)
	}
	for _, house := range c.house(schema.Runners) {
		violations = append(violations, house.ValidateFile(root)...)
	}
	c.report("", violations)
}

// isPrecedent reports whether another block's use of a field shows that the field is valid.
// In a check without a base, the head serves as the base, and a block is no precedent for itself.
func (c *checker) isPrecedent(other, block *yamldoc.Block) bool {
	isItself := c.view.Change() == nil && other == block
	return !other.Broken() && !isItself
}

func hasViolation(violations []schema.Violation, v schema.Violation) bool {
	return slices.ContainsFunc(violations, func(other schema.Violation) bool {
		return other.Kind == v.Kind && other.Place == v.Place && other.Name == v.Name
	})
}

// withoutKnown drops violations for names that the known-fields option lists or the base already uses.
// It also drops violations that only follow from a misspelt or mistyped field.
func (c *checker) withoutKnown(violations []schema.Violation, config *sweep.Config, inBase func(schema.Violation) bool) []schema.Violation {
	violations = slices.DeleteFunc(violations, func(v schema.Violation) bool {
		if v.Kind == schema.MissingField || v.Name == "" {
			return false
		}
		return slices.Contains(knownFields.Values(c.pass, config), v.Name) || inBase(v) || c.introduces(v.Name)
	})
	typos := slices.DeleteFunc(slices.Clone(violations), func(v schema.Violation) bool { return !isTypo(v) })
	return slices.DeleteFunc(violations, func(v schema.Violation) bool {
		return slices.ContainsFunc(typos, func(typo schema.Violation) bool { return followsFrom(v, typo) })
	})
}

// followsFrom reports whether a schema violation is only a consequence of a misspelt or mistyped field.
func followsFrom(v, typo schema.Violation) bool {
	switch v.Kind {
	case schema.MissingField:
		return typo.Node == v.Node && respelling(typo) == v.Name
	case schema.BrokenRule:
		return v.Node.Span().Contains(typo.At) || v.Parent == typo.Parent || v.Parent == typo.Node
	}
	return false
}

// foldMultinodeViolations replaces the violations of all fixed-length rows by one violation at the multinode field, if every
// row is written for the opposite value.
func foldMultinodeViolations(config *sweep.Config, violations []schema.Violation) []schema.Violation {
	flag := config.Node.Get("multinode")
	rows := slices.DeleteFunc(slices.Clone(config.Rows), func(row *sweep.Row) bool { return row.Scenario.Type != sweep.FixedSeqLen })
	flipped := !slices.ContainsFunc(rows, func(row *sweep.Row) bool {
		hasWorkers := row.Node.Get("prefill").IsSet() || row.Node.Get("worker").IsSet()
		return hasWorkers == config.Multinode || hasWorkers == row.Node.Get("tp").IsSet()
	})
	if _, isBool := flag.Bool(); !isBool || len(rows) == 0 || !flipped {
		return violations
	}
	violations = slices.DeleteFunc(violations, func(v schema.Violation) bool {
		return v.Kind == schema.BrokenRule || slices.ContainsFunc(rows, func(row *sweep.Row) bool { return row.Node == v.Node })
	})
	return append(violations, schema.Violation{
		Kind:    schema.WrongValue,
		At:      flag.Span(),
		Message: fmt.Sprintf("multinode is %t, but the rows are written for multinode: %t", config.Multinode, !config.Multinode),
		Help:    "a single-node row has tp, and a multinode row has worker blocks",
	})
}

func isTypo(v schema.Violation) bool {
	return v.Kind == schema.WrongValue || v.Kind == schema.NotAChoice || respelling(v) != ""
}

// respelling returns the field that an unknown field misspells, if exactly one similar field exists and the mapping lacks
// it. Otherwise it returns "".
func respelling(v schema.Violation) string {
	if v.Kind != schema.UnknownField {
		return ""
	}
	near := wording.Misspelt(v.Name, v.Known)
	if len(near) != 1 || v.Node.Get(near[0]).Kind() != yamldoc.Absent {
		return ""
	}
	return near[0]
}

func (c *checker) house(name string) []*schema.Schema {
	return c.houses.Get(name, func() (schemas []*schema.Schema) {
		for _, house := range c.pass.Settings().Schemas {
			if house.For != name {
				continue
			}
			if compiled, err := schema.House(house.Path, house.Text); err != nil {
				c.pass.Fail(err)
			} else {
				schemas = append(schemas, compiled)
			}
		}
		return schemas
	})
}

func (c *checker) report(key string, violations []schema.Violation) {
	for _, v := range violations {
		c.pass.Report(describe(key, v))
	}
}

func describe(key string, v schema.Violation) lint.Problem {
	problem := lint.Problem{At: v.At, Key: key, Message: v.Message, Help: v.Help}
	if v.Kind == schema.BrokenRule && v.Node.Kind() < yamldoc.List {
		problem.Value = v.Message + v.Node.Text()
	}
	if v.Kind == schema.UnknownField {
		problem.Message += ", which upstream's validator refuses; if this change introduces it, list it in the schema rule's known-fields option"
		problem.Help = wording.Suggest(v.Name, v.Known, "the fields here are "+wording.And(v.Known))
		if name := respelling(v); name != "" {
			at, _ := v.Key.Find(v.Name)
			problem.Fix = []sweep.Edit{{At: at, Text: name}}
		}
	}
	return problem
}
