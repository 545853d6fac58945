package learn

import (
	"context"
	"encoding/json"
	"path"
	"path/filepath"
	"time"

	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
)

const (
	// submodulePath is where a project has srt-slurm. The URL in .gitmodules is never read, since a change's author controls that file.
	submodulePath = "utils/srt-slurm"
	// schemaPath is where srt-slurm has the JSON Schema for recipes.
	schemaPath = "docs/schema/recipe.schema.json"
	// submoduleTimeout bounds a check's wait for git in the submodule.
	submoduleTimeout = 10 * time.Second
)

// pinnedSrtSlurm returns the commit of srt-slurm that a snapshot's submodule pins.
func pinnedSrtSlurm(snapshot *sweep.Snapshot) (Target, bool) {
	for _, dir := range []string{path.Join(snapshot.Root, submodulePath), submodulePath} {
		if commit := snapshot.Submodule(dir); commit != "" {
			return Target{Source: source.SrtSlurm, Version: commit, submodule: dir}, true
		}
	}
	return Target{}, false
}

// RecipeSchema implements lint.Knowledge.
func (c *Cache) RecipeSchema(snapshot *sweep.Snapshot) (lint.RecipeSchema, error) {
	if t, pinned := pinnedSrtSlurm(snapshot); pinned {
		o := c.Lookup(t)
		return lint.RecipeSchema{Commit: t.Version, Text: o.Schema}, o.Err()
	}
	// A project that is a plain folder, or that vendors srt-slurm, has the schema as an ordinary file.
	if file := snapshot.ProjectFile(submodulePath + "/" + schemaPath); file != nil {
		return lint.RecipeSchema{Text: file.Text}, nil
	}
	return lint.RecipeSchema{}, lint.ErrNotPinned
}

// readSubmodule reads the schema from an initialised submodule, or returns nil. It reads the pinned
// commit and not the checked-out files, which often belong to another commit after a pull.
func (c *Cache) readSubmodule(dir, commit string) *contentEntry {
	if c.Root == "" {
		return nil
	}
	repo, err := source.OpenSubmodule(filepath.Join(c.Root, dir), submoduleTimeout)
	if err != nil {
		return nil
	}
	entry, err := readSchema(context.Background(), repo, commit)
	if err != nil {
		return nil
	}
	return &entry
}

func readSchema(ctx context.Context, repo *source.Repo, commit string) (contentEntry, error) {
	text, found, err := readFile(ctx, repo, commit, schemaPath)
	switch {
	case !found:
		return contentEntry{Problem: "it has no " + schemaPath + "; later versions of srt-slurm do"}, err
	case !json.Valid([]byte(text)):
		return contentEntry{Problem: "its " + schemaPath + " is not JSON; pin another commit"}, err
	}
	return contentEntry{Schema: text}, err
}
