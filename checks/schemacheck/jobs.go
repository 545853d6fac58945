package schemacheck

import (
	"errors"

	"github.com/sweeplint/sweeplint/schema"
	"github.com/sweeplint/sweeplint/sweep"
)

// checkJobs holds each row, with each recipe that it runs, against a house schema.
// A value that many jobs share is reported once.
func (c *checker) checkJobs(house *schema.Schema, config *sweep.Config) {
	if config.Malformed {
		return
	}
	type fault struct {
		at      sweep.Span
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
					problem.Related, problem.RelatedNote = row.Recipes[0].At, "in "+config.Key
				}
				c.pass.Report(problem)
			}
		}
	}
}

// recipesOf returns the zero Recipe for a row that has none here. It leaves out a recipe reference that fails, which other rules report.
func recipesOf(row *sweep.Row) (recipes []sweep.Recipe) {
	if len(row.Recipes) == 0 {
		return []sweep.Recipe{{}}
	}
	for _, b := range row.Bindings() {
		if b.Err == nil || b.Ref.IsSetting() && errors.Is(b.Err, sweep.ErrNoRecipeFile) {
			recipes = append(recipes, b.Recipe)
		}
	}
	return recipes
}
