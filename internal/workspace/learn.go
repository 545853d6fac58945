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

// Learnt returns what is learnt of engines and srt-slurm at this moment. It reads the cache only when it is asked.
func (v *View) Learnt() *learn.Cache { return v.learningProject().Cache() }

// ProjectToLearn returns the settings for a Learner, and adds to the view's notes where the head's sources do not count.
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

// headCommits returns a look-up in the head's engine-commits, for the images that the base does not run.
// A commit for one of the base's images could make a new fault look old.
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

// ReadProject is ProjectToLearn for a command that needs no repository and no files to lint. It returns the notes too.
func ReadProject(ctx context.Context, options Options) (learn.Project, []string, error) {
	repo, err := git.Open(ctx, options.Dir)
	if errors.Is(err, git.ErrNoRepository) {
		// A plain folder has no branches, so its configuration is the user's own.
		cfg, err := ReadConfigAt(options.Dir, options)
		if err != nil {
			return learn.Project{}, nil, err
		}
		return learn.Project{Commits: cfg.EngineCommits, Remotes: anchored(cfg.Remotes, options.Dir)}, nil, nil
	}
	if err != nil {
		return learn.Project{}, nil, err
	}
	defer repo.Close()
	// No change is checked, so an event or a hook must not refuse the run.
	options.Env = sides.Environment{}
	options.BaseOptional = true
	v := &View{workspace: &Workspace{options: options, repo: repo}}
	if err := v.configure(); err != nil {
		return learn.Project{}, nil, err
	}
	v.Notes = nil // they are about the choice of the base
	project := v.ProjectToLearn()
	return project, v.Notes, nil
}
