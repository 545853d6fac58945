package schemacheck

import (
	"errors"

	"github.com/sweeplint/sweeplint/schema"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// checkJobs holds each row, with each recipe that it runs, against a house schema.
// A value that many jobs share is reported once.
func (c *checker) checkJobs(house *schema.Schema, config *sweep.Config) {
	if config.Malformed {
		return
	}
	type fault struct {
		at      yamldoc.Span
		message string
	}
	seen := map[fault]bool{}
	for _, row := range config.Rows {
		for _, recipe := range recipesOf(row) {
			for _, v := range house.ValidateJob(row, recipe) {
				if seen[fault{v.At, v.Message}] {
					continue
				}
				seen[fault{v.At, v.Message}] = true
				problem := describe(config.Key, v)
				if v.At.File != config.Block.File {
					problem.Related = row.Recipes[0].At
					problem.RelatedNote = "in " + config.Key
				}
				c.pass.Report(problem)
			}
		}
	}
}

// recipesOf returns the zero Recipe for a row that has none here. It leaves out a recipe reference that fails, which other rules report.
func recipesOf(row *sweep.Row) (recipes []srt.Recipe) {
	if len(row.Recipes) == 0 {
		return []srt.Recipe{{}}
	}
	for _, b := range row.Bindings() {
		if b.Err == nil || b.Ref.IsSetting() && errors.Is(b.Err, srt.ErrNoRecipeFile) {
			recipes = append(recipes, b.Recipe)
		}
	}
	return recipes
}
