package learn

import (
	"context"
	"fmt"
	"iter"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/learn/enginesource"
	"github.com/sweeplint/sweeplint/internal/learn/source"
)

// A contentEntry is what was read from a source at one commit. At most one field is set.
type contentEntry struct {
	Vocabulary *engine.Vocabulary
	// Schema is srt-slurm's JSON Schema for recipes.
	Schema string
	// Pins are the engine versions that Dynamo requires, by the engine's name.
	Pins map[string]string
	// Problem says why the commit's definitions could not be read, and gives the remedy.
	Problem string
}

// readContent reads what a query asks for at a commit. An error means that git could not read the files.
func readContent(ctx context.Context, repo *source.Repo, q query, commit string) (contentEntry, error) {
	switch {
	case q.source == source.SrtSlurm:
		return readSchema(ctx, repo, commit)
	case q.pinsOnly:
		project, _, err := readFile(ctx, repo, commit, enginesource.ProjectFile)
		return contentEntry{Pins: enginesource.PinnedEngines(project)}, err
	}
	return readVocabulary(ctx, repo, q.source, commit)
}

func readVocabulary(ctx context.Context, repo *source.Repo, name, commit string) (contentEntry, error) {
	var entry contentEntry
	selection := source.Selection{Paths: enginesource.Folders(name), Wants: enginesource.Wants, MaxSize: enginesource.MaxFileSize}
	err := repo.Read(ctx, commit, selection, func(files iter.Seq2[string, []byte]) {
		vocabulary, err := enginesource.Read(name, files)
		if err != nil {
			entry.Problem = fmt.Sprintf("%v at %s; check that the source is the right one, or upgrade sweeplint", err, shorten(commit))
			return
		}
		vocabulary.Commit = commit
		entry.Vocabulary = vocabulary
	})
	return entry, err
}

// readFile returns the text of one file at a commit, and whether the commit has the file.
func readFile(ctx context.Context, repo *source.Repo, commit, path string) (text string, found bool, err error) {
	isWanted := func(file string) bool { return file == path }
	selection := source.Selection{Paths: []string{path}, Wants: isWanted, MaxSize: enginesource.MaxFileSize}
	err = repo.Read(ctx, commit, selection, func(files iter.Seq2[string, []byte]) {
		for _, content := range files {
			text = string(content)
			found = true
		}
	})
	return text, found, err
}
