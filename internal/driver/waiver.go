package driver

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/yamldoc"
)

const (
	commentPrefix = "sweeplint:ignore"
	commitPrefix  = "Sweeplint-Ignore:"
)

// Commits are the commits of a change.
type Commits struct {
	Messages []string
	// CutOff is set when a shallow clone lacks some of the commits.
	CutOff bool
}

// Waived is a finding that a waiver has silenced.
type Waived struct {
	Finding
	Reason string
	// ByCommit is set for a line in a commit message, and not for an ignore comment.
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

func (r *run) readIgnores() []*lint.Ignore {
	var ignores []*lint.Ignore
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

func (r *run) ignoresIn(blocks ...*yamldoc.Block) (ignores []*lint.Ignore) {
	for _, comment := range yamldoc.Comments(blocks, commentPrefix) {
		ignores = append(ignores, r.newIgnore(comment))
	}
	return ignores
}

// ignoresFor also returns the comments of any other file that a finding points into, such as a recipe that the change does not touch.
func (r *run) ignoresFor(f Finding) []*lint.Ignore {
	ignores := r.ignores()
	for _, file := range []*yamldoc.File{f.At.File, f.Related.File} {
		if file != nil && file != r.Head.Changelog && !slices.Contains(r.Head.Masters, file) {
			own := r.fileIgnores.Get(file, func() []*lint.Ignore { return r.ignoresIn(file.Whole()) })
			ignores = slices.Concat(ignores, own)
		}
	}
	return ignores
}

func (r *run) newIgnore(comment yamldoc.Comment) *lint.Ignore {
	written := comment.At.Text()
	_, text, _ := strings.Cut(written, commentPrefix)
	names, reason := parseWaiver(strings.TrimPrefix(text, ":"))
	ignore := &lint.Ignore{At: comment.At, Reason: reason, Covers: comment.Covers}
	for _, name := range names {
		ignore.Rules = append(ignore.Rules, lint.IgnoredRule{Name: name, Rule: r.ruleNamed(name), Refused: !r.Settings.Waivers.AllowsComment(name)})
	}
	if r.Change != nil {
		old := r.Change.BaseFile(comment.At.File)
		ignore.Old = old != nil && strings.Count(old.Text, written) >= strings.Count(comment.At.File.Text, written)
	}
	return ignore
}

// noteUse records in each ignore comment whether a rule that the comment names has a finding there, old findings included.
func (r *run) noteUse(rule *lint.Rule, v verdict) {
	if v.err != nil {
		return
	}
	for _, ignore := range r.ignores() {
		isCovered := func(f Finding) bool { return ignore.Covers.Contains(f.At) || ignore.Covers.Contains(f.Related) }
		for i := range ignore.Rules {
			if named := &ignore.Rules[i]; named.Rule == rule {
				named.Checked = len(v.skips) == 0
				named.Used = slices.ContainsFunc(v.all, isCovered)
			}
		}
	}
}

// waive moves the findings that a comment or a commit message waives from Findings to Waived.
func (r *run) waive(result *Result) error {
	result.Findings = slices.DeleteFunc(result.Findings, func(f Finding) bool {
		for _, ignore := range r.ignoresFor(f) {
			if ignore.Waives(f.Rule.Name, f.At, f.Related) {
				result.Waived = append(result.Waived, Waived{Finding: f, Reason: ignore.Reason})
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
		result.Skipped = append(result.Skipped, lint.Skipped{
			Rule:   "commit-waivers",
			Reason: "the clone lacks some of the change's commits, so a Sweeplint-Ignore line in them is not seen; fetch full history (fetch-depth: 0)",
		})
	}
	r.waiveByCommit(result, commitWaivers(commits.Messages))
	return err
}

// waiveByCommit takes the reason that is given for each rule. Where a line does not count, the finding's help says why.
func (r *run) waiveByCommit(result *Result, reasons map[string]string) {
	remaining := result.Findings[:0]
	for _, f := range result.Findings {
		reason, named := reasons[f.Rule.Name]
		remark := ""
		switch {
		case !named:
		case f.Rule.WaivedBy == lint.NoWaiver:
			remark = "; no waiver covers this rule"
		case !r.Settings.Waivers.AllowsCommit(f.Rule.Name):
			remark = "; the commit's Sweeplint-Ignore line does not count, since waivers.commit in .sweeplint.yaml leaves this rule out"
		case reason == "":
			remark = "; the commit's Sweeplint-Ignore line does not count without a reason"
		default:
			result.Waived = append(result.Waived, Waived{Finding: f, Reason: reason, ByCommit: true})
			continue
		}
		f.Help = strings.TrimPrefix(f.Help+remark, "; ")
		remaining = append(remaining, f)
	}
	result.Findings = remaining
}

// commitWaivers returns the reason given for each rule, which may be empty.
func commitWaivers(messages []string) map[string]string {
	reasons := map[string]string{}
	for line := range strings.Lines(strings.Join(messages, "\n")) {
		// A squashed commit's message may indent a waiver line, or turn the line into a bullet.
		line = strings.TrimLeft(line, " \t*-")
		if len(line) < len(commitPrefix) || !strings.EqualFold(line[:len(commitPrefix)], commitPrefix) {
			continue
		}
		rules, reason := parseWaiver(line[len(commitPrefix):])
		for _, rule := range rules {
			reasons[rule] = cmp.Or(reasons[rule], reason)
		}
	}
	return reasons
}
