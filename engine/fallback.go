package engine

import "slices"

// withoutStatement returns the server with the source that applies if the change's statement of the commit is ignored.
func (s Server) withoutStatement() Server {
	s.Engine = s.Fallback.Engine
	s.Earlier = s.Fallback.Earlier
	s.SourceDoubt = s.Fallback.SourceDoubt
	s.SideBuild = s.Fallback.SideBuild
	s.Fallback = nil
	return s
}

// addFallbackVerdicts adds the verdicts that only Server.Fallback gives.
func (j *judgement) addFallbackVerdicts() {
	if j.Fallback == nil {
		return
	}
	for i, verdicts := range j.withoutStatement().JudgeAll(j.Command) {
		for _, verdict := range verdicts {
			if !slices.ContainsFunc(j.verdicts[i], verdict.Same) {
				j.add(i, verdict)
			}
		}
	}
}
