package driver

import (
	"fmt"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// noKnowledge serves a Request that gives no Knowledge.
type noKnowledge struct{}

var errNothingLearnt = fmt.Errorf("nothing is learnt; %w", lint.ErrNotLearnt)

func (noKnowledge) Engine(string, imageref.Image) (engine.Server, error) {
	return engine.Server{}, errNothingLearnt
}

func (noKnowledge) Dynamo(string) (*engine.Vocabulary, error) { return nil, errNothingLearnt }

func (noKnowledge) RecipeSchema(*sweep.Snapshot) (lint.RecipeSchema, error) {
	return lint.RecipeSchema{}, lint.ErrNotPinned
}
