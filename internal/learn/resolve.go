package learn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/learn/source"
	"github.com/sweeplint/sweeplint/lint"
)

const (
	onlineRemedy = "run sweeplint learn --online to read its labels and build date"
	// statementRemedy works in CI too: engine-commits is the only setting that is read from the change itself there.
	statementRemedy = "give its commit under engine-commits in .sweeplint.yaml, which counts in the same change"
)

// An attempt is a candidate with the result of reading the candidate's source.
type attempt struct {
	candidate
	result
}

// resolve returns what is known about a target, from the best candidate commit that the function ask finds.
func (c *Cache) resolve(t Target, ask queryFunc) Outcome {
	if !slices.Contains(source.Names(), t.Source) {
		return Outcome{Target: t, Status: Unknown, Reason: "sweeplint reads no source of " + cmp.Or(t.Source, "its engine")}
	}
	if t.Version != "" {
		return resolveVersion(t, ask)
	}
	if ref, ok := c.Commits.Of(t.Image); ok {
		return try(t, statedCandidate(t, ref), ask).outcome(t)
	}
	metadata, _ := c.metadataOf(t.Image)
	attempts := tryInOrder(t, imageCandidates(t, metadata), ask)
	ref, isStated := c.headCommit(t.Image)
	if !isStated || slices.ContainsFunc(attempts, attempt.overridesStatement) {
		return c.outcomeOf(t, attempts)
	}
	return c.withStatement(t, try(t, statedCandidate(t, ref), ask), attempts)
}

func resolveVersion(t Target, ask queryFunc) Outcome {
	attempts := tryInOrder(t, versionCandidates(t), ask)
	if len(attempts) == 0 {
		return Outcome{Target: t, Status: Unknown, Reason: "it is no release and no commit; state a release or a commit in the recipe"}
	}
	return attempts[0].outcome(t)
}

// overridesStatement reports whether an attempt keeps the change's own engine-commits from counting.
// That includes an exact commit that is not learnt yet, or a stated commit could hide that the image is unchecked.
func (a attempt) overridesStatement() bool {
	mayBeExact := a.isExact && a.status != Unknown
	return mayBeExact || a.status == Failed
}

// withStatement returns the outcome for an image whose commit the change under check states.
// The other evidence still counts, so that a false statement cannot silence a warning.
func (c *Cache) withStatement(t Target, stated attempt, others []attempt) Outcome {
	switch stated.status {
	case Failed:
		return stated.outcome(t)
	case Unknown, notLearnt:
		return c.outcomeOf(t, append([]attempt{stated}, others...))
	}
	o := stated.outcome(t)
	if other := c.outcomeOf(t, others); other.Known() {
		o.withoutStatement = &other
	}
	return o
}

// tryInOrder tries the candidates in turn, until a candidate is learnt or a source cannot be read.
func tryInOrder(t Target, candidates []candidate, ask queryFunc) []attempt {
	var attempts []attempt
	for _, c := range candidates {
		a := try(t, c, ask)
		attempts = append(attempts, a)
		// If the exact commit's flags cannot be read, another commit's flags must not be used instead.
		foundExactCommit := a.isExact && a.answer.Commit != ""
		if a.status.isKnown() || a.status == Failed || foundExactCommit {
			break
		}
	}
	return attempts
}

// try reads one candidate. For a commit of Dynamo, the result is the engine's release that Dynamo pins.
func try(t Target, c candidate, ask queryFunc) attempt {
	r := ask(c.query)
	if !c.query.pinsOnly {
		return attempt{c, r}
	}
	if !r.status.isKnown() {
		return attempt{c, result{status: r.status, problem: r.problem, remedy: r.remedy}}
	}
	version := r.content.Pins[t.Source]
	release, ok := releaseRef(version)
	if !ok {
		problem := fmt.Sprintf("Dynamo pins no release of %s at its %s", t.Source, c.query)
		return attempt{c, result{status: Unknown, problem: problem}}
	}
	c.query = query{source: t.Source, ref: release}
	c.evidence = fmt.Sprintf("Dynamo's source at %s pins %s %s, but the image may contain another build", shorten(r.answer.Commit), t.Source, version)
	return attempt{c, ask(c.query)}
}

// outcome converts one attempt into an outcome.
func (a attempt) outcome(t Target) Outcome {
	o := Outcome{Target: t, Status: a.status, Commit: a.answer.Commit, EarlierCommit: a.answer.Earlier}
	if o.Commit != "" {
		o.Origin = a.origin
	}
	switch {
	case a.status == notLearnt:
		o.Reason = lint.ErrNotLearnt.Error()
	case !o.Known():
		o.Reason = withRemedies(a.problem, a.remedy)
	default:
		o.Vocabulary = a.content.Vocabulary
		o.Schema = a.content.Schema
		o.earlier = a.earlier.Vocabulary
		o.isExact = a.isExact
		o.evidence = a.evidence
		if a.answer.MainEnds != "" {
			o.evidence += "; the source's main ends on " + a.answer.MainEnds
		}
	}
	return o
}

// outcomeOf returns an image's outcome, given the attempts in the order of their candidates.
func (c *Cache) outcomeOf(t Target, attempts []attempt) Outcome {
	var reportable []attempt
	for _, a := range attempts {
		switch {
		case a.status == Failed:
			return a.outcome(t)
		case a.status.isKnown():
			o := a.outcome(t)
			if len(reportable) > 0 {
				o.evidence += " (" + reportable[0].whyNotUsed() + ")"
			}
			return o
		case !a.mayBeForeign:
			reportable = append(reportable, a)
		}
	}
	if i := slices.IndexFunc(attempts, func(a attempt) bool { return a.status == notLearnt }); i >= 0 {
		return attempts[i].outcome(t)
	}
	return c.unknownImage(t, reportable)
}

// whyNotUsed says why a candidate commit was passed over for weaker evidence.
func (a attempt) whyNotUsed() string {
	if a.status == notLearnt {
		return fmt.Sprintf("%s of %s is not learnt; %v", a.query, a.query.source, lint.ErrNotLearnt)
	}
	return a.problem
}

// unknownImage returns the outcome for an image of which no candidate is usable. The reason is that of the best candidate.
func (c *Cache) unknownImage(t Target, attempts []attempt) Outcome {
	_, hasMetadata := c.metadataOf(t.Image)
	_, isRelease := officialRelease(t.Source, t.Image)
	refusal, wasRefused := c.inspected.refusals[t.Image]
	var best attempt
	switch {
	case len(attempts) > 0:
		best = attempts[0]
	case hasMetadata:
		best.problem = fmt.Sprintf("neither its tag nor its labels name a commit of %s, and it has no usable date", t.Source)
	default:
		best.problem = "its tag names no commit of " + t.Source
	}
	best.status = Unknown
	o := best.outcome(t)
	switch {
	case o.Commit != "", best.origin == fromConfig, best.sourceIsOff:
		// Neither --online nor engine-commits would help, so neither is offered as a remedy.
	case isRelease, hasMetadata:
		o.Reason = withRemedies(best.problem, best.remedy, statementRemedy)
	case wasRefused:
		o.Status = refusal.status
		o.Reason = withRemedies(best.problem+", and "+refusal.problem, best.remedy, statementRemedy)
	default:
		o.Reason = withRemedies(best.problem, onlineRemedy, best.remedy, statementRemedy)
	}
	return o
}

// withRemedies appends alternative remedies to the description of a problem. Empty remedies are left out.
func withRemedies(problem string, remedies ...string) string {
	remedies = slices.DeleteFunc(remedies, func(remedy string) bool { return remedy == "" })
	if len(remedies) == 0 {
		return problem
	}
	return problem + "; " + strings.Join(remedies, ", or ")
}
