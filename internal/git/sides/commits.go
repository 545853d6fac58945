package sides

import (
	"github.com/sweeplint/sweeplint/internal/driver"
)

// Commits returns the messages of the commits that the head has and the base lacks.
func (s *Sides) Commits() (driver.Commits, error) {
	if s.Base == nil || s.headCommit == nil {
		return driver.Commits{}, nil
	}
	commits, cutOff, err := s.Repo.Between(s.bases, s.heads())
	if err == nil && cutOff {
		commits, cutOff, err = s.github.addPullRequestCommits(commits)
	}
	messages := make([]string, len(commits))
	for i, commit := range commits {
		messages[i] = commit.Message
	}
	return driver.Commits{Messages: messages, CutOff: cutOff}, err
}
