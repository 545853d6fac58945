package learn

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"path"

	"github.com/sweeplint/sweeplint/internal/learn/enginesource"
	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/sweep"
)

const (
	// submodulePath is where a project has srt-slurm. Its URL in .gitmodules is an author's text, and is never read.
	submodulePath = "utils/srt-slurm"
	schemaPath    = "docs/schema/recipe.schema.json"
)

// pinOf returns the srt-slurm that a snapshot pins.
func pinOf(snapshot *sweep.Snapshot) (Target, bool) {
	for _, dir := range []string{path.Join(snapshot.Root, submodulePath), submodulePath} {
		if commit := snapshot.Submodule(dir); commit != "" {
			return Target{Source: source.SrtSlurm, Version: commit, Submodule: dir}, true
		}
	}
	return Target{}, false
}

// readContent reads what a source accepts at a commit. An error says that the files could not be read.
func readContent(ctx context.Context, repo *source.Repo, name, commit string) (entry contentEntry, err error) {
	if name == source.SrtSlurm {
		return readSchema(ctx, repo, commit)
	}
	selection := source.Selection{
		Paths: enginesource.Folders(name), MaxSize: enginesource.MaxFileSize,
		Wants: enginesource.Wants,
	}
	err = repo.Read(ctx, commit, selection, func(files iter.Seq2[string, []byte]) {
		vocabulary, err := enginesource.Read(name, files)
		if err != nil {
			entry.Problem = fmt.Sprintf("%v at %s; check that the source is the right one, or upgrade sweeplint", err, shorten(commit))
			return
		}
		vocabulary.Commit, entry.Vocabulary = commit, vocabulary
	})
	return entry, err
}

func readSchema(ctx context.Context, repo *source.Repo, commit string) (contentEntry, error) {
	entry := contentEntry{Problem: "it has no " + schemaPath + "; later versions of srt-slurm do"}
	selection := source.Selection{Paths: []string{schemaPath}, MaxSize: enginesource.MaxFileSize, Wants: func(path string) bool { return path == schemaPath }}
	err := repo.Read(ctx, commit, selection, func(files iter.Seq2[string, []byte]) {
		for _, text := range files {
			entry = (contentEntry{Schema: string(text)})
			if !json.Valid(text) {
				entry = contentEntry{Problem: "its " + schemaPath + " is not JSON; pin another commit"}
			}
		}
	})
	return entry, err
}
