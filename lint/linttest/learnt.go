package linttest

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// learnt implements lint.Knowledge from a fixture's files under learnt/, in place of the cache.
type learnt struct {
	vocabularies map[string]*engine.Vocabulary // keyed by image name, or by dynamo:VERSION for Dynamo
	schema       string
}

func (l *learnt) add(name, text string) error {
	if name == "srt-slurm" {
		l.schema = text
		return nil
	}
	image, err := imageref.Parse(name)
	if err != nil {
		return err
	}
	var v engine.Vocabulary
	if err := json.Unmarshal([]byte(text), &v); err != nil {
		return err
	}
	for i := range v.Flags {
		v.Flags[i].Status = cmp.Or(v.Flags[i].Status, engine.OK)
	}
	for i := range v.Variables {
		v.Variables[i].Status = cmp.Or(v.Variables[i].Status, engine.OK)
	}
	l.vocabularies[image.Name()] = &v
	return nil
}

func (l *learnt) Vocabulary(engineName string, image imageref.Image) (*engine.Vocabulary, error) {
	if v := l.vocabularies[image.Name()]; v != nil && v.Engine == engineName {
		return v, nil
	}
	return nil, fmt.Errorf("%s is not learnt; run sweeplint learn", image)
}

func (l *learnt) Dynamo(version string) (*engine.Vocabulary, error) {
	return l.Vocabulary("dynamo", imageref.Image{Repository: "dynamo", Tag: version})
}

func (l *learnt) RecipeSchema(*sweep.Snapshot) (lint.RecipeSchema, error) {
	if l.schema == "" {
		return lint.RecipeSchema{}, lint.ErrNotPinned
	}
	return lint.RecipeSchema{Commit: "5c4e3a0000000000000000000000000000000000", Text: l.schema}, nil
}
