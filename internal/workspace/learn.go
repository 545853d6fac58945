package workspace

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/sides"
	"github.com/sweeplint/sweeplint/internal/learn"
	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// Learnt returns the cache of what has been learnt about engines and srt-slurm. The cache's files are read on demand.
func (v *View) Learnt() *learn.Cache { return v.learningProject().Cache() }

// ProjectToLearn returns the settings for a Learner. If the head configures different sources than the base, it adds a note to the view.
func (v *View) ProjectToLearn() learn.Project {
	if v.remotes.sourcesNote != "" {
		v.Notes = append(v.Notes, v.remotes.sourcesNote)
	}
	return v.learningProject()
}

func (v *View) learningProject() learn.Project {
	project := learn.Project{Root: v.Root, Commits: v.Config.EngineCommits, Remotes: v.remotes.Remotes}
	if v.headConfig != nil {
		project.HeadCommit = v.headCommits()
	}
	return project
}

// headCommits returns a function that looks an image up in the head's engine-commits setting. Images that the base runs are excluded,
// because a wrong commit for such an image could make a new fault look like an old fault.
func (v *View) headCommits() func(imageref.Image) (source.Ref, bool) {
	baseTargets := sync.OnceValue(func() []learn.Target { return learn.Targets(v.change.Base, nil, v.change.Base.Keys()) })
	return func(image imageref.Image) (source.Ref, bool) {
		ref, stated := v.headConfig.EngineCommits.Of(image)
		isImage := func(t learn.Target) bool {
			sameDigest := image.Digest != "" && t.Image.Digest == image.Digest
			return sameDigest || t.Image.Name() == image.Name()
		}
		return ref, stated && !slices.ContainsFunc(baseTargets(), isImage)
	}
}

// ReadProject returns the settings for a Learner and notes on them, for a command that needs no repository and no files to lint.
func ReadProject(ctx context.Context, options Options) (learn.Project, []string, error) {
	repo, err := git.Open(ctx, options.Dir)
	if errors.Is(err, git.ErrNoRepository) {
		// A folder outside git has no branches, so its configuration is the user's own and can be trusted.
		cfg, err := ReadConfigAt(options.Dir, options)
		if err != nil {
			return learn.Project{}, nil, err
		}
		return learn.Project{Commits: cfg.EngineCommits, Remotes: resolveFolders(cfg.Remotes, options.Dir)}, nil, nil
	}
	if err != nil {
		return learn.Project{}, nil, err
	}
	defer repo.Close()
	// No change is being checked, so the variables of a GitHub event or a git hook are ignored.
	options.Env = sides.Environment{}
	options.BaseOptional = true
	v := &View{workspace: &Workspace{options: options, repo: repo}}
	if err := v.configure(); err != nil {
		return learn.Project{}, nil, err
	}
	v.Notes = nil // the notes so far are about the choice of the base, which this command does not show
	project := v.ProjectToLearn()
	return project, v.Notes, nil
}
