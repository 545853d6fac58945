// Package capacity implements the capacity rule.
package capacity

import (
	_ "embed"
	"fmt"
	"slices"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/internal/support/counts"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

//go:embed doc.md
var doc string

// Rule reports workers that do not fit their GPUs, a node, or the nodes that their recipe books.
var Rule = &lint.Rule{
	Name:     "capacity",
	Severity: lint.Error,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: jobs.Requires,
	Run:      run,

	JudgesSwept: true,
}

const unschedulable = ", so its jobs cannot start"

func run(pass *lint.Pass) {
	view := lint.Side.Of(pass)
	for _, config := range view.Configs() {
		if config.Malformed {
			continue
		}
		c := checker{pass, config, view.Snapshot.Runners().NodeSize(config.Runner.Value)}
		c.checkRunner(view)
		for _, row := range config.Rows {
			for _, server := range row.Servers() {
				c.checkServer(row, server)
			}
		}
	}
	for _, job := range jobs.Bound(pass) {
		checkContext(job)
		if checkNumbers(job) {
			checkNodes(job)
		}
	}
}

// A checker compares one config with the nodes of its runner.
type checker struct {
	pass   *lint.Pass
	config *sweep.Config
	node   srt.Size
}

func (c checker) report(at yamldoc.Node, help, format string, args ...any) {
	c.pass.Report(lint.Problem{
		At:       at.Span().FirstLine(),
		Key:      c.config.Key,
		Message:  fmt.Sprintf(format, args...),
		Help:     help,
		StopsJob: true,
	})
}

func (c checker) reportWithNode(at yamldoc.Node, help, format string, args ...any) {
	c.pass.Report(lint.Problem{
		At:          at.Span().FirstLine(),
		Related:     c.node.Node.Span(),
		RelatedNote: "the runner's nodes",
		Key:         c.config.Key,
		Message:     fmt.Sprintf(format, args...),
		Help:        help,
		StopsJob:    true,
	})
}

func offloads(row *sweep.Row) bool { return row.Field("kv-offloading") == "dram" }

// checkRunner reports a config whose jobs depend on the size of a node, where runners.yaml does not give that size.
func (c checker) checkRunner(view lint.View) {
	runner := c.config.Runner
	runners := view.Snapshot.Runners()
	if c.node.Value > 0 || runners == nil || !slices.Contains(runners.Labels, runner.Value) {
		return
	}
	root := view.Snapshot.RunnersFile.Whole().Value()
	needsMemorySize := func() bool {
		if !slices.ContainsFunc(c.config.Rows, offloads) {
			return false
		}
		return !c.config.Multinode || sizesMultinodeMemory(view.Base())
	}
	switch {
	case root.Get("hardware").IsSet() && needsMemorySize():
		c.report(runner.Node, "add one, with gpus-per-node and available-cpu-dram-mib",
			"runner %s has no hardware record in runners.yaml, from which a row with kv-offloading: dram takes its memory, so no sweep can be planned",
			runner.Value)
	case root.Get("clusters").IsSet() && c.config.Multinode:
		c.pass.Report(lint.Problem{
			At:       runner.Span(),
			Key:      c.config.Key,
			Advisory: true,
			Help:     "use a cluster: label",
			Message: fmt.Sprintf("the clusters of runner %s have no single gpus-per-node, so the nodes of its jobs cannot be counted",
				runner.Value),
		})
	}
}

// sizesMultinodeMemory reports whether the base has multinode rows that offload KV cache, and all of their runners have a
// hardware record. Older planners needed no record for multinode rows.
func sizesMultinodeMemory(base *sweep.Snapshot) (sizes bool) {
	for _, config := range base.Configs(base.Keys()) {
		if config.Multinode && slices.ContainsFunc(config.Rows, offloads) {
			sizes = base.Runners().GPUsPerNode(config.Runner.Value) > 0
			if !sizes {
				break
			}
		}
	}
	return sizes
}

func (c checker) checkServer(row *sweep.Row, server sweep.Server) {
	size := server.Node.Get("gpus-per-worker")
	gpus := server.GPUs()
	perNode := c.node.Value
	if !size.IsSet() {
		size = server.Node.Get("tp")
	}
	if span := counts.Product(server.TP, server.PP); server.GPUsPerWorker > 0 && span > gpus {
		c.report(size,
			"raise gpus-per-worker, or lower tp or pp",
			"a worker's tp × pp is %d, and its gpus-per-worker only %d%s", span, gpus, unschedulable)
	}
	if !c.config.Multinode && server.TP > 0 && server.EP > 0 && server.TP%server.EP != 0 {
		c.report(server.Node.Get("ep"),
			"on one node, tp counts all of a worker's GPUs; make ep a divisor of it",
			"ep is %d, which does not divide the %s of tp%s", server.EP, wording.Count(server.TP, "GPU"), unschedulable)
	}
	switch {
	case perNode == 0 || gpus == 0:
	case !c.config.Multinode && gpus > perNode:
		c.reportWithNode(size,
			"use fewer GPUs, or make it a multinode config",
			"this single-node row needs %d GPUs, and a node of %s has %d%s", gpus, c.config.Runner.Value, perNode, unschedulable)
	case c.config.Multinode && offloads(row) && c.splitsNodesUnevenly(server):
		c.reportWithNode(size, "make the worker a whole number of nodes, or an even share of one",
			"a worker of %d GPUs does not tile nodes of %d, which a row with kv-offloading: dram needs for its share of memory, so no sweep can be planned",
			gpus, perNode)
	}
}

// splitsNodesUnevenly reports whether a worker takes a share of its nodes for which the planner cannot compute host memory.
func (c checker) splitsNodesUnevenly(server sweep.Server) bool {
	gpus := server.GPUs()
	perNode := c.node.Value
	// In formats without gpus-per-worker, only prefill workers offload, and they must fill their nodes evenly.
	mustTile := server.GPUsPerWorker == 0 && c.config.RecipeDir.Value == "" && server.Role == srt.Prefill
	if gpus <= perNode {
		return mustTile && perNode%gpus != 0
	}
	needsWholeNodes := mustTile || server.GPUsPerWorker > 0
	return needsWholeNodes && gpus%perNode != 0
}
