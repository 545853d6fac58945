package recipeschema

import (
	"fmt"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// checkLayout reports wrong indentation in a recipe file with variants.
// Such a section is dropped before srt-slurm could refuse it.
func checkLayout(job jobs.Job) {
	file := job.View.Snapshot.File(job.View.Snapshot.RealPath(job.Ref.Path))
	if file == nil || file.Whole().Value().Get("base").Kind() != yamldoc.Mapping {
		return
	}
	root := file.Whole().Value()
	for key, value := range root.Fields() {
		name := key.Text()
		switch {
		case name == "schema" || name == "base":
		case strings.HasPrefix(name, "override_") || strings.HasPrefix(name, "zip_override_"):
			if block, _, _ := strings.Cut(job.Recipe.Name, "["); block == name {
				checkEmptyKeys(job, name, root.Get("base"), value)
			}
		case !hasAnchor(key, value):
			job.Report(jobs.Fault{
				InRecipe: key.Span(),
				OfRecipe: true,
				Advisory: !job.Ref.IsFragment() || root.Get("base", name).IsSet(),
				Message:  fmt.Sprintf("%s is outside base and the variants, where nothing reads it, so the jobs would run without it", name),
				Help:     "indent it under base, or under a variant; a variant's name starts with override_ or zip_override_",
			})
		}
	}
}

// hasAnchor reports whether a top-level field defines a YAML anchor, and so may exist only for aliases to use.
func hasAnchor(key, value yamldoc.Node) bool {
	text := key.Span().File.Text[key.Span().End:max(key.Span().End, value.Span().End)]
	return strings.Contains(text, ": &") || strings.Contains(text, "- &")
}

// checkEmptyKeys reports a variant's key with nothing after its colon, where the base has a mapping. The implied null
// deletes the base's mapping. An explicit null passes, but an empty key usually remains after its last child was removed.
func checkEmptyKeys(job jobs.Job, variant string, base, override yamldoc.Node) {
	for key, value := range override.Fields() {
		under := base.Get(key.Text())
		if value.Kind() != yamldoc.Null || under.Kind() != yamldoc.Mapping || under.Len() == 0 {
			checkEmptyKeys(job, variant, under, value)
		} else if value.Span().Text() == "" {
			job.Report(jobs.Fault{
				InRecipe: key.Span(),
				OfRecipe: true,
				Advisory: true,
				Value:    "empty " + key.Text(),
				Message:  fmt.Sprintf("%s is empty in %s, which deletes all that the base has under it", key.Text(), variant),
				Help:     "remove the line to keep the base's values, or write null to delete them",
			})
		}
	}
}

// checkRepeatedArguments reports an argument that has different numbers under two spellings, as when a variant writes
// tp-size to override the base's tensor-parallel-size. Both spellings reach the engine, and the other rules read only one
// spelling.
func (s checker) checkRepeatedArguments() {
	for _, role := range s.roles {
		for key, value := range role.Args.Fields() {
			if value.Kind() != yamldoc.Int {
				continue
			}
			if firstKey, first := role.Argument(key.Text()); first.Kind() == yamldoc.Int && first.Text() != value.Text() {
				s.Report(jobs.Fault{
					InRecipe: key.Span(),
					OfRecipe: true,
					Advisory: true,
					Help:     "use one spelling, so that a variant's value replaces the base's",
					Message: fmt.Sprintf("%s has %s: %s and %s: %s, which are the same argument, so only one of the values runs",
						role.Name, firstKey.Text(), first.Text(), key.Text(), value.Text()),
				})
			}
		}
	}
}
