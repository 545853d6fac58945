package lint

import (
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/yamldoc"
)

const (
	commentPrefix = "sweeplint:ignore"
	commitPrefix  = "Sweeplint-Ignore:"
)

// PendingReason is the reason in an ignore comment that an editor has written, until its author gives one.
const PendingReason = "TODO: say why"

// AllowsCommit reports whether a line in a commit message can waive a rule.
func (w Waivers) AllowsCommit(rule string) bool {
	return w.Commit == nil || slices.Contains(w.Commit, rule)
}

// AllowsComment reports whether an ignore comment can waive a rule.
func (w Waivers) AllowsComment(rule string) bool {
	return w.Comment == nil || slices.Contains(w.Comment, rule)
}

// For narrows the waivers to what the rules' WaivedBy permits. A pass's settings are narrowed already.
func (w Waivers) For(rules ...*Rule) Waivers {
	narrowed := Waivers{Commit: []string{}, Comment: []string{}}
	for _, rule := range rules {
		if rule.WaivedBy != NoWaiver && w.AllowsCommit(rule.Name) {
			narrowed.Commit = append(narrowed.Commit, rule.Name)
		}
		if rule.WaivedBy == CommentOrCommit && w.AllowsComment(rule.Name) {
			narrowed.Comment = append(narrowed.Comment, rule.Name)
		}
	}
	return narrowed
}

// An Ignore is a comment of the form "# sweeplint:ignore RULE[,RULE] reason".
type Ignore struct {
	At     yamldoc.Span
	Rules  []IgnoredRule
	Reason string
	// Old is set when the base has the same comment in a file of that name.
	Old bool

	covers yamldoc.Span
}

// An IgnoredRule is a name in an ignore comment, and what became of it.
type IgnoredRule struct {
	Name string
	Rule *Rule // nil if there is none of that name
	// Refused is set for a rule that no comment can waive.
	Refused bool
	// Checked is set if the rule ran and skipped nothing, and Used if it then reported on the covered node.
	Checked, Used bool
}

// Covers returns the node that the comment applies to.
func (i *Ignore) Covers() yamldoc.Span { return i.covers }

// Commits are the commits of a change.
type Commits struct {
	Messages []string
	// CutOff is set when a shallow clone lacks some of them.
	CutOff bool
}

// Waived is a finding that a waiver has silenced.
type Waived struct {
	Finding
	Reason string
	// ByCommit tells a line in a commit message from an ignore comment.
	ByCommit bool
}

// parseWaiver splits "RULE[,RULE] reason", allowing a space after a comma.
func parseWaiver(text string) (rules []string, reason string) {
	words := strings.Fields(text)
	for more := true; more && len(words) > 0; words = words[1:] {
		more = strings.HasSuffix(words[0], ",")
		rules = append(rules, strings.FieldsFunc(strings.TrimSuffix(words[0], ":"), func(r rune) bool { return r == ',' })...)
	}
	return rules, strings.TrimLeft(strings.Join(words, " "), "-: ")
}

func (r *run) readIgnores() []*Ignore {
	var ignores []*Ignore
	for _, master := range r.Head.Masters {
		ignores = append(ignores, r.ignoresIn(master.Blocks(yamldoc.Mapping)...)...)
	}
	ignores = append(ignores, r.ignoresIn(r.Head.EntryBlocks()...)...)
	others := []*yamldoc.File{r.Head.RunnersFile}
	for _, name := range r.recipes() {
		others = append(others, r.Head.ProjectFile(name))
	}
	for _, file := range others {
		if file != nil {
			ignores = append(ignores, r.ignoresIn(file.Whole())...)
		}
	}
	return ignores
}

func (r *run) ignoresIn(blocks ...*yamldoc.Block) (ignores []*Ignore) {
	for _, comment := range yamldoc.Comments(blocks, commentPrefix) {
		ignores = append(ignores, r.newIgnore(comment))
	}
	return ignores
}

// ignoresFor adds the comments of any other file that a finding points into, such as a recipe that the change does not touch.
func (r *run) ignoresFor(f Finding) []*Ignore {
	ignores := r.ignores()
	for _, file := range []*yamldoc.File{f.At.File, f.Related.File} {
		if file != nil && file != r.Head.Changelog && !slices.Contains(r.Head.Masters, file) {
			ignores = slices.Concat(ignores, r.fileIgnores.Get(file, func() []*Ignore { return r.ignoresIn(file.Whole()) }))
		}
	}
	return ignores
}

// recipes returns the files of recipes and shared defaults to judge.
func (r *run) recipes() []string {
	if r.All {
		return slices.Concat(r.Head.RecipePaths(), r.Head.DefaultsPaths())
	}
	return slices.Concat(r.Change.Recipes(), r.Change.Defaults())
}

func (r *run) newIgnore(comment yamldoc.Comment) *Ignore {
	_, text, _ := strings.Cut(comment.At.Text(), commentPrefix)
	names, reason := parseWaiver(strings.TrimPrefix(text, ":"))
	ignore := &Ignore{At: comment.At, Reason: reason, covers: comment.Covers}
	for _, name := range names {
		ignored := IgnoredRule{Name: name, Refused: !r.Settings.Waivers.AllowsComment(name)}
		if i := slices.IndexFunc(r.Rules, func(rule *Rule) bool { return rule.Name == name }); i >= 0 {
			ignored.Rule = r.Rules[i]
		}
		ignore.Rules = append(ignore.Rules, ignored)
	}
	if r.Change != nil {
		old := r.Change.BaseFile(comment.At.File)
		ignore.Old = old != nil && strings.Count(old.Text, comment.At.Text()) >= strings.Count(comment.At.File.Text, comment.At.Text())
	}
	return ignore
}

func (i *Ignore) reaches(f Finding) bool {
	return i.covers.Contains(f.At) || i.covers.Contains(f.Related)
}

// noteUse tells the ignore comments what a rule has found, old findings included.
func (r *run) noteUse(rule *Rule, v verdict) {
	if v.err != nil {
		return
	}
	for _, ignore := range r.ignores() {
		for i := range ignore.Rules {
			if named := &ignore.Rules[i]; named.Rule == rule {
				named.Checked, named.Used = len(v.skips) == 0, slices.ContainsFunc(v.all, ignore.reaches)
			}
		}
	}
}

// waive moves the waived findings out of the way.
func (r *run) waive(result *Result) error {
	result.Findings = slices.DeleteFunc(result.Findings, func(f Finding) bool {
		for _, ignore := range r.ignoresFor(f) {
			named := slices.ContainsFunc(ignore.Rules, func(named IgnoredRule) bool { return named.Rule == f.Rule && !named.Refused })
			if named && ignore.Reason != "" && ignore.reaches(f) {
				result.Waived = append(result.Waived, Waived{f, ignore.Reason, false})
				return true
			}
		}
		return false
	})
	if r.Commits == nil {
		return nil
	}
	commits, err := r.Commits()
	if commits.CutOff {
		result.Skipped = append(result.Skipped, Skipped{Rule: "commit-waivers",
			Reason: "the clone lacks some of the change's commits, so a Sweeplint-Ignore line in them is not seen; fetch full history (fetch-depth: 0)"})
	}
	reasons := commitWaivers(commits.Messages)
	remaining := result.Findings[:0]
	for _, f := range result.Findings {
		reason, named := reasons[f.Rule.Name]
		remark := ""
		switch {
		case !named:
		case f.Rule.WaivedBy == NoWaiver:
			remark = "; no waiver covers this rule"
		case !r.Settings.Waivers.AllowsCommit(f.Rule.Name):
			remark = "; the commit's Sweeplint-Ignore line does not count, since waivers.commit in .sweeplint.yaml leaves this rule out"
		case reason == "":
			remark = "; the commit's Sweeplint-Ignore line does not count without a reason"
		default:
			result.Waived = append(result.Waived, Waived{f, reason, true})
			continue
		}
		f.Help = strings.TrimPrefix(f.Help+remark, "; ")
		remaining = append(remaining, f)
	}
	result.Findings = remaining
	return err
}

// commitWaivers returns the reason given for each rule, which may be empty.
func commitWaivers(messages []string) map[string]string {
	reasons := map[string]string{}
	for line := range strings.Lines(strings.Join(messages, "\n")) {
		// Squashing may indent a line or make it a bullet.
		line = strings.TrimLeft(line, " \t*-")
		if len(line) < len(commitPrefix) || !strings.EqualFold(line[:len(commitPrefix)], commitPrefix) {
			continue
		}
		rules, reason := parseWaiver(line[len(commitPrefix):])
		for _, rule := range rules {
			if reasons[rule] == "" {
				reasons[rule] = reason
			}
		}
	}
	return reasons
}
