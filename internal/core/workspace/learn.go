package workspace

import "github.com/sweeplint/sweeplint/internal/core/learn"

// Learnt returns what is learnt of engines and srt-slurm at this moment. It reads the cache only when it is asked.
func (v *View) Learnt() *learn.Cache {
	return &learn.Cache{Root: v.Root, Commits: v.Config.EngineCommits}
}
