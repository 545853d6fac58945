// Package recipemetadata implements the recipe-metadata rule.
package recipemetadata

import (
	"cmp"
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

//go:embed doc.md
var doc string

// Rule reports a config's label, a version or a recipe's identity that disagrees with what runs.
var Rule = &lint.Rule{
	Name:     "recipe-metadata",
	Severity: lint.Warning,
	Kind:     lint.StateRule,
	Doc:      doc,
	Requires: jobs.Requires,
	Run:      run,
}

func run(pass *lint.Pass) {
	labelsOffloading := slices.ContainsFunc(lint.Side.Of(pass).Base().Masters, func(master *yamldoc.File) bool {
		return strings.Contains(master.Text, "kv-offloading")
	})
	for _, job := range jobs.Bound(pass) {
		if job.Row.Scenario.Type == sweep.AgenticCoding && labelsOffloading && job.IsAlone() {
			checkOffloading(job)
			checkOffloadBackend(job)
		}
		checkRouter(job)
		checkTransfer(job)
		checkGPUType(job)
		// Under srt-recipe-dir, the workflow fills in the recipe's identity, and recipe-mismatch reports a recipe that sets
		// its own.
		if !job.Ref.IsFragment() {
			checkIdentity(job)
		}
	}
	checkVersions(pass)
}

// dynamoVersionFields are the paths below a recipe's dynamo section that may say which version is installed.
var dynamoVersionFields = [][]string{
	{"wheel"}, {"version"}, {"hash"}, {"source", "wheel"}, {"source", "pypi"}, {"source", "rev"}, {"source", "sha"},
}

func checkRouter(job jobs.Job) {
	router := label(job, "router")
	stated := router.Get("version")
	dynamo := job.Recipe.Get("dynamo")
	installs, hasSwitch := dynamo.Get("install").Bool()
	skipsInstall := hasSwitch && !installs
	if router.Get("name").Text() != "dynamo-router" || stated.Text() == "" || skipsInstall {
		return
	}
	var installed yamldoc.Node
	for _, field := range dynamoVersionFields {
		node := dynamo.Get(field...)
		if sameVersion(stated.Text(), node.Text()) {
			return
		}
		// A commit is never compared with a release, since the repository does not say which release a commit is.
		if node.Text() != "" && isCommit(node.Text()) == isCommit(stated.Text()) {
			installed = cmp.Or(installed, node)
		}
	}
	if installed.IsSet() {
		job.Report(jobs.Fault{
			InRow:     stated.Span(),
			InRecipe:  installed.Span(),
			PerConfig: true,
			Help:      "make the two agree",
			Message: fmt.Sprintf("the router's version is given as %s, but %s installs %s, so results would be published under the wrong one",
				stated.Text(), job.Subject(), installed.Text()),
		})
	}
}

// sameVersion reports whether two versions are equal, ignoring a leading v. A shortened commit ID equals the full ID.
func sameVersion(a, b string) bool {
	a = strings.TrimPrefix(a, "v")
	b = strings.TrimPrefix(b, "v")
	if len(a) > len(b) {
		a, b = b, a
	}
	sameCommit := isCommit(a) && isCommit(b) && strings.HasPrefix(b, a)
	return a == b || sameCommit
}

func isCommit(version string) bool {
	return len(version) >= 7 && strings.Trim(version, "0123456789abcdef") == ""
}

func checkIdentity(job jobs.Job) {
	repo := job.Recipe.Get("identity", "model", "repo")
	model := job.Config.Model
	if repo.Text() != "" && model.Value != "" && !strings.EqualFold(repo.Text(), model.Value) {
		job.Report(jobs.Fault{
			InRow:     model.Span(),
			InRecipe:  repo.Span(),
			PerConfig: true,
			Help:      "make the two agree",
			Message: fmt.Sprintf("the config's model is %s, but the identity in %s says %s, so the run would record another model than is published",
				model.Value, job.Subject(), repo.Text()),
		})
	}
	node := job.Recipe.Get("identity", "container", "image")
	if named, stale := job.NamesOtherImage(node); stale {
		job.Report(jobs.Fault{
			InRow:     job.Config.Image.Span(),
			InRecipe:  node.Span(),
			PerConfig: true,
			Help:      "make the two agree",
			Fix:       job.CarryNewImage(named),
			Value:     named.Name() + " for " + job.Config.Images()[0].Image.Name(),
			Message: fmt.Sprintf("the config's image is %s, but the identity in %s says %s, so the run would record another image than is published",
				job.Config.Image.Value, job.Subject(), node.Text()),
		})
	}
}
