package workspace

import (
	"context"
	"errors"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/git/sides"
	"github.com/sweeplint/sweeplint/internal/learn"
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
		project.HeadCommits = v.headConfig.EngineCommits
	}
	return project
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
