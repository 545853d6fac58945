package sides

import (
	"slices"

	"github.com/sweeplint/sweeplint/internal/input/git"
	"github.com/sweeplint/sweeplint/lint"
)

// Commits returns the messages of the change's commits: those that the head has and the target lacks.
func (s *Sides) Commits() (lint.Commits, error) {
	if s.Base == nil || s.top == nil {
		return lint.Commits{}, nil
	}
	commits, cutOff, err := s.Repo.Between(s.bases, s.heads())
	if err == nil && cutOff && s.trialMerge != nil && s.trialMerge.authored != nil {
		// The history does not show where the pull request starts, but the event says how long it is.
		var own []*git.Commit
		length := s.event.payload().Commits
		own, err = s.Repo.FirstParents(s.trialMerge.authored, max(length, 1), s.top.Parents[0])
		for _, commit := range own {
			isListed := slices.ContainsFunc(commits, func(c *git.Commit) bool { return c.ID == commit.ID })
			if !isListed && commit.ID != s.top.Parents[0] {
				commits = append(commits, commit)
			}
			if len(commit.Parents) > 1 {
				break // the length also counts commits that this merge brought in
			}
		}
		cutOff = length == 0 || len(commits) <= length // the trial merge is one more
	}
	messages := make([]string, len(commits))
	for i, commit := range commits {
		messages[i] = commit.Message
	}
	return lint.Commits{Messages: messages, CutOff: cutOff}, err
}
