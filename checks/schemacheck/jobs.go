package schemacheck

import (
	"errors"

	"github.com/sweeplint/sweeplint/schema"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/srt"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// checkJobs validates each row, with each recipe that the row runs, against a user's own schema.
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

// recipesOf returns a row's recipes, with the zero Recipe where the repository has no recipe for the row.
// It leaves out a recipe reference that fails, which other rules report.
func recipesOf(row *sweep.Row) (recipes []srt.Recipe) {
	if len(row.Recipes) == 0 {
		return []srt.Recipe{{}}
	}
	for _, b := range row.Bindings() {
		isExternal := b.Ref.IsSetting() && errors.Is(b.Err, srt.ErrNoRecipeFile)
		if b.Err == nil || isExternal {
			recipes = append(recipes, b.Recipe)
		}
	}
	return recipes
}
