package entrytext

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// Drafted bullets begin with one of these, and go on with their subjects and a colon.
const (
	newConfigLead   = "New config "
	imageLead       = "Image change in "
	concurrencyLead = "Concurrency changes in "
	otherLead       = "Other changes in "
	siblingLead     = "Re-run of "
)

// siblingReason avoids words such as "sweep" and "points", which would pass for a mention of changed concurrencies.
const siblingReason = "keeps the shared agentic curve whole"

// newTopologyEnd ends the statement that a row runs in another topology.
const newTopologyEnd = " at the same concurrency"

// A bullet can never be edited once it has merged, so it is kept to what can be read at a glance.
const (
	longestDetails = 160
	longestValue   = 48
	mostSubjects   = 3
)

// The grammar of drafted bullets. Nothing records what was drafted, so a bullet is recognised by its form. A word holds
// only the ASCII characters of names and versions, so that whatever a person adds, in any language, breaks the form.
const (
	word       = `[\w./:@#+=-]*[\w/]`
	value      = `(?:` + word + `|"` + word + `")`
	image      = `[\w.-]+(?::\d+)?(?:[/#][\w./-]*\w)?(?::[\w.-]*\w)?(?:[@:]sha256:[0-9a-f]{64})?`
	subjects   = word + `(?:, ` + word + `)*(?: and \d+ more)?`
	size       = `TP\d*(?:/[A-Z]+\d+)*(?: DP-attn)?`
	topology   = `(?:\d+-GPU|` + size + `|\d+[Px] ` + size + `(?: \+ \d+D ` + size + `)?)(?: MTP| draft-model)?(?: [A-Z]+-offload)?`
	scenario   = `(?:\d+k\d+k|ISL\d+/OSL\d+|` + sweep.AgenticCoding + `|` + sweep.VideoGeneration + `)`
	set        = `(?:none|\d+|\d+\.\.\d+|\[\d+(?:, \d+)*\])`
	points     = scenario + ` ` + topology + `: ` + set + ` -> ` + set
	recipeName = `(?:(?:eval )?(?:recipe|defaults) ` + word + ` |eval )?`
	setting    = `(?:` + recipeName + word + `(?:: ` + value + ` -> ` + value + `| changes)|(?:recipe|defaults|script) ` + word + ` is edited|` +
		scenario + ` ` + topology + ` -> ` + topology + newTopologyEnd + `|rows of ` + scenario + ` ` + topology + ` at concurrency \d+: \d+ -> \d+)`
	more = `(?:; and \d+ more)?`
)

var (
	grammar = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:` +
			newConfigLead + subjects + `: ` + word + ` on ` + word + ` with ` + word + `; benchmark points on ` + scenario + `(?:(?:,| and) ` + scenario + `)*|` +
			imageLead + subjects + `: ` + image + ` -> ` + image + `|` +
			concurrencyLead + subjects + `: ` + points + `(?:; ` + points + `)*` + more + `|` +
			siblingLead + subjects + `: ` + siblingReason + `|` +
			otherLead + subjects + `: (?:\d+ in all, such as )?` + setting + `(?:; ` + setting + `)*` + more + `)$`)
	})
	oneValue = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^` + value + `$`) })
)

// IsDrafted reports whether a bullet has exactly the form of a drafted one, and so holds no word of a person's.
func IsDrafted(bullet string) bool { return hasLead(bullet) && grammar().MatchString(bullet) }

func hasLead(bullet string) bool { return afterLead(bullet) != bullet }

func afterLead(bullet string) string {
	for _, lead := range []string{newConfigLead, imageLead, concurrencyLead, otherLead, siblingLead} {
		if rest, ok := strings.CutPrefix(bullet, lead); ok {
			return rest
		}
	}
	return bullet
}

// Subjects returns the configs that a bullet names after one of the leads. It returns none for
// any other bullet, and for one that counts some of its configs without naming them.
func Subjects(bullet string) []string {
	list, _, ok := strings.Cut(afterLead(bullet), ": ")
	keys := strings.Split(list, ", ")
	if !ok || !hasLead(bullet) || slices.ContainsFunc(keys, func(key string) bool { return strings.Contains(key, " ") }) {
		return nil
	}
	return keys
}

// A Statement is a bullet without the configs that it speaks of. Configs with equal statements share one bullet.
type Statement struct{ lead, details string }

// About returns the bullet that makes the statement about some configs.
func (s Statement) About(keys []string) string {
	names := strings.Join(keys, ", ")
	if len(keys) > mostSubjects {
		names = fmt.Sprintf("%s and %d more", keys[0], len(keys)-1)
	}
	return s.lead + names + ": " + s.details
}

// SiblingBullet says why configs that do not change run again. It names them all, so that a later draft can take them out again.
func SiblingBullet(keys []string) string {
	return siblingLead + strings.Join(keys, ", ") + ": " + siblingReason
}

// ConcurrencyBullet states how a config's concurrencies change.
func ConcurrencyBullet(key string, changes []diff.ConcurrencyChange) string {
	return concurrencyStatement(changes).About([]string{key})
}

func concurrencyStatement(changes []diff.ConcurrencyChange) Statement {
	parts := make([]string, len(changes))
	for i, change := range changes {
		parts[i] = change.String()
	}
	return Statement{concurrencyLead, joinBriefly(parts)}
}

// joinBriefly lists as many parts as fit, and counts the others.
func joinBriefly(parts []string) string {
	text := parts[0]
	for i, part := range parts[1:] {
		if len(text)+len(part) > longestDetails {
			return fmt.Sprintf("%s; and %d more", text, len(parts)-1-i)
		}
		text += "; " + part
	}
	return text
}

// Statements returns what there is to say of a config's change, which may be nil, and of
// the edited files that it runs and that cannot be compared, each named as in "script run.sh".
func Statements(config *diff.ConfigChange, editedFiles []string) (said []Statement) {
	if config != nil && config.Old == nil {
		var scenarios []string
		for _, scenario := range config.New.Scenarios() {
			scenarios = append(scenarios, scenario.String())
		}
		image, _ := shortImages(config.New.Image.Value, "")
		return []Statement{{newConfigLead, fmt.Sprintf("%s on %s with %s; benchmark points on %s", config.New.Model.Value, config.New.Runner.Value, image, wording.And(scenarios))}}
	}
	var others []string
	if config != nil {
		for _, field := range config.Fields {
			switch {
			case field.Name == "image":
				before, after := shortImages(field.Old, field.New)
				said = append(said, Statement{imageLead, cmp.Or(before, "none") + " -> " + cmp.Or(after, "none")})
			case !FollowsImage(config, field):
				others = append(others, field.String())
			}
		}
		if len(config.Points) > 0 {
			said = append(said, concurrencyStatement(config.Points))
		}
		others = append(others, Settings(config)...)
	}
	var topologies, brief []string
	for _, other := range others {
		// A new topology matters most, so it goes first and is never among what "and N more" counts.
		if strings.HasSuffix(other, newTopologyEnd) {
			topologies = append(topologies, other)
		} else {
			brief = wording.AppendNew(brief, withoutLongValues(other))
		}
	}
	brief = slices.Concat(topologies, brief)
	for _, file := range editedFiles {
		brief = append(brief, file+" is edited")
	}
	if len(brief) > 0 {
		said = append(said, Statement{otherLead, joinBriefly(brief)})
	}
	return said
}

// withoutLongValues turns "name: old -> new" into "name changes" where a value is long or more than a word,
// or is an image, which a reader would take for the config's own.
func withoutLongValues(change string) string {
	name, values, _ := strings.Cut(change, ": ")
	before, after, isChange := strings.Cut(values, " -> ")
	isLong := func(value string) bool {
		isImage := strings.Contains(value, "/") && strings.Contains(value, ":")
		return isImage || len(value) > longestValue || !oneValue().MatchString(value)
	}
	if isChange && (isLong(before) || isLong(after)) {
		return name + " changes"
	}
	return change
}

// shortImages leaves out digests, unless they are all that differs or all that names an image.
func shortImages(before, after string) (string, string) {
	untagged := func(text string) string {
		if image, err := imageref.Parse(text); err == nil && image.Tag != "" {
			return strings.TrimSuffix(text, "@"+image.Digest)
		}
		return text
	}
	if untagged(before) == untagged(after) {
		return before, after
	}
	return untagged(before), untagged(after)
}
