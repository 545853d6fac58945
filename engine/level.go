package engine

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/wording"
)

// A Level says how firmly a job can be judged.
type Level string

// The levels.
const (
	// Exact means that the job runs the very parser that was read. A refusal is an error.
	Exact Level = "exact"
	// Likely means that the source which was read may differ from what the job runs. A refusal is a warning.
	Likely Level = "likely"
	// Unknown means that nothing is learnt, so the job is listed as skipped.
	Unknown Level = "unknown"
)

// Level returns how firmly the server can be judged and, for Likely, the reason as a clause that can follow "since".
// A single verdict may have a further reason, which is in Verdict.Unsure.
func (s Server) Level() (Level, string) {
	if s.Engine == nil {
		return Unknown, ""
	}
	if s.SourceDoubt != "" {
		return Likely, s.SourceDoubt
	}
	if s.JobDoubt != nil {
		if doubt := s.JobDoubt(); doubt != "" {
			return Likely, doubt
		}
	}
	return Exact, ""
}

// doubtAbout returns why a verdict on an argument is only likely, or "" if the verdict is exact. Every verdict gets its level here.
func (j *judgement) doubtAbout(a Argument, verdict Verdict) string {
	if level, doubt := j.Level(); level == Likely {
		return doubt
	}
	if other := j.otherParser(); other != "" {
		return "with " + other + " the engine starts another parser, which has flags of its own"
	}
	isMissingFlag := a.Kind == FlagArgument && verdict.Unknown && verdict.Name == j.flagName(a)
	if !isMissingFlag || hasExtraDashes(a.Name) {
		return ""
	}
	if wording.HasAnyPrefix(verdict.Name, j.Engine.UnreadFlags...) {
		return "the engine defines some flags in a way that sweeplint cannot read"
	}
	if wording.HasAnyPrefix(verdict.Name, j.worker().UnreadFlags...) {
		return "Dynamo's worker defines some flags in a way that sweeplint cannot read"
	}
	if j.InDynamo && len(j.worker().Flags) == 0 && !j.isEngineFlag(verdict.Name) {
		return "Dynamo's source is not learnt, and the flag could be Dynamo's own"
	}
	return ""
}

func (j *judgement) flagName(a Argument) string {
	name, _ := j.Engine.splitKeys(a.Name)
	return name
}

// isEngineFlag reports whether a flag is known to belong to the engine: to its front end, or to the version that the job ran before.
func (s Server) isEngineFlag(name string) bool {
	if _, found := s.Engine.Flag(name); found {
		return true
	}
	return slices.ContainsFunc(s.replaced(), func(old *Vocabulary) bool {
		_, found := old.Flag(name)
		return found
	})
}

// otherParser returns the argument with which SGLang's or ATOM's command hands all of its words to another server's parser, or "".
func (j *judgement) otherParser() string {
	for _, a := range j.Arguments {
		if a.Name == "USE_ATOMESH_ENTRYPOINTS" && !slices.Contains(a.Values, "0") {
			return a.Name
		}
		if a.Name != "--model-type" || a.IsFalse {
			continue
		}
		isLanguageModel := len(a.Values) > 0 && slices.Contains([]string{"llm", "auto"}, strings.ToLower(a.Values[0]))
		if !isLanguageModel {
			return a.written()
		}
	}
	return ""
}

// mayBeBranchVariable reports whether a variable that main never reads is probably a side branch's own. Upstream's jobs set many
// such variables. A variable is still reported if it looks like a misspelling, or if the job's earlier image read it.
func (s Server) mayBeBranchVariable(a Argument, verdict Verdict) bool {
	if !s.SideBuild || a.Kind != VariableArgument || !verdict.Unknown {
		return false
	}
	var names []string
	for _, variable := range s.Engine.Variables {
		names = append(names, variable.Name)
	}
	wasRead := func(old *Vocabulary) bool {
		_, found := old.Variable(a.Name)
		return found
	}
	return len(wording.Misspelt(a.Name, names)) == 0 && !slices.ContainsFunc(s.replaced(), wasRead)
}

func (s Server) replaced() []*Vocabulary {
	if s.Replaced == nil {
		return nil
	}
	return s.Replaced()
}

// setLevels gives each verdict its level. For a dated image, a verdict that Server.Earlier does not share is dropped.
func (j *judgement) setLevels() {
	var earlier [][]Verdict
	if j.Earlier != nil && len(slices.Concat(j.verdicts...)) > 0 {
		server := j.Server
		server.Engine = j.Earlier
		earlier = server.judgeCommand(j.Command).verdicts
	}
	for i, verdicts := range j.verdicts {
		var kept []Verdict
		for _, verdict := range verdicts {
			if earlier != nil && !slices.ContainsFunc(earlier[i], verdict.Same) {
				continue
			}
			if j.mayBeBranchVariable(j.Arguments[i], verdict) {
				continue
			}
			verdict.Unsure = j.doubtAbout(j.Arguments[i], verdict)
			verdict.Doubtful = verdict.Doubtful || verdict.Unsure != ""
			kept = append(kept, verdict)
		}
		j.verdicts[i] = kept
	}
}
