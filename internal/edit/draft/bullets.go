package draft

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
)

// Drafted bullets begin with one of these, and go on with their subjects and a colon.
const (
	newConfigLead   = "New config "
	imageLead       = "Image change in "
	concurrencyLead = "Concurrency changes in "
	otherLead       = "Other changes in "
)

// newTopologyEnd ends the statement that a row runs in another topology.
const newTopologyEnd = " at the same concurrency"

// A bullet can never be edited once it has merged, so it is kept to what can be read at a glance.
const (
	longestDetails = 160
	longestValue   = 48
	mostSubjects   = 3
)

// The grammar of drafted bullets. It is strict, so that one to which a person has added a word is no longer taken for a draft.
const (
	word       = `[^\s;,]*[^\s;,.!]`
	subjects   = `(` + word + `(?:, ` + word + `)*)( and \d+ more)?`
	size       = `TP\d*(?:/[A-Z]+\d+)*(?: DP-attn)?`
	topology   = `(?:\d+-GPU|` + size + `|\d+[Px] ` + size + `(?: \+ \d+D ` + size + `)?)(?: MTP| draft-model)?(?: [A-Z]+-offload)?`
	scenario   = `(?:\d+k\d+k|ISL\d+/OSL\d+|` + sweep.AgenticCoding + `|` + sweep.VideoGeneration + `)`
	set        = `(?:none|\d+|\d+\.\.\d+|\[\d+(?:, \d+)*\])`
	points     = scenario + ` ` + topology + `: ` + set + ` -> ` + set
	recipeName = `(?:(?:eval )?(?:recipe|defaults) ` + word + ` |eval )?`
	setting    = `(?:` + recipeName + word + `(?:: ` + word + ` -> ` + word + `| changes)|(?:recipe|script) ` + word + ` is edited|` +
		scenario + ` ` + topology + ` -> ` + topology + newTopologyEnd + `|rows of ` + scenario + ` ` + topology + ` at concurrency \d+: \d+ -> \d+)`
	more = `(?:; and \d+ more)?`
)

var grammar = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:` +
		newConfigLead + subjects + `: ` + word + ` on ` + word + ` with ` + word + `; benchmark points on ` + scenario + `(?:(?:,| and) ` + scenario + `)*|` +
		imageLead + subjects + `: ` + word + ` -> ` + word + `|` +
		concurrencyLead + subjects + `: ` + points + `(?:; ` + points + `)*` + more + `|` +
		otherLead + subjects + `: (?:\d+ in all, such as )?` + setting + `(?:; ` + setting + `)*` + more + `)$`)
})

// isDrafted reports whether a bullet holds nothing but what a draft would write.
func isDrafted(bullet string) bool { return hasLead(bullet) && grammar().MatchString(bullet) }

func hasLead(bullet string) bool { return afterLead(bullet) != bullet }

func afterLead(bullet string) string {
	for _, lead := range []string{newConfigLead, imageLead, concurrencyLead, otherLead} {
		if rest, ok := strings.CutPrefix(bullet, lead); ok {
			return rest
		}
	}
	return bullet
}

// Subjects returns the configs that a bullet in a draft's form speaks of. It returns none for
// any other bullet, and for one that counts some of its configs without naming them.
func Subjects(bullet string) []string {
	list, _, ok := strings.Cut(afterLead(bullet), ": ")
	keys := strings.Split(list, ", ")
	if !ok || !hasLead(bullet) || slices.ContainsFunc(keys, func(key string) bool { return strings.Contains(key, " ") }) {
		return nil
	}
	return keys
}

// A statement is a bullet without its subjects.
type statement struct{ lead, details string }

func (s statement) about(keys []string) string {
	names := strings.Join(keys, ", ")
	if len(keys) > mostSubjects {
		names = fmt.Sprintf("%s and %d more", keys[0], len(keys)-1)
	}
	return s.lead + names + ": " + s.details
}

// ConcurrencyBullet states how a config's concurrencies change.
func ConcurrencyBullet(key string, changes []sweep.ConcurrencyChange) string {
	return concurrencyStatement(changes).about([]string{key})
}

func concurrencyStatement(changes []sweep.ConcurrencyChange) statement {
	parts := make([]string, len(changes))
	for i, change := range changes {
		parts[i] = change.String()
	}
	return statement{concurrencyLead, joinBriefly(parts)}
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

// statements returns what there is to say of a config whose scripts are edited too, or alone.
func statements(config *sweep.ConfigChange, scripts []string) (said []statement) {
	if config != nil && config.Old == nil {
		var scenarios []string
		for _, scenario := range config.New.Scenarios() {
			scenarios = append(scenarios, scenario.String())
		}
		image, _ := shortImages(config.New.Image.Value, "")
		return []statement{{newConfigLead, fmt.Sprintf("%s on %s with %s; benchmark points on %s", config.New.Model.Value, config.New.Runner.Value, image, wording.And(scenarios))}}
	}
	var others []string
	if config != nil {
		for _, field := range config.Fields {
			if field.Name == "image" {
				before, after := shortImages(field.Old, field.New)
				said = append(said, statement{imageLead, cmp.Or(before, "none") + " -> " + cmp.Or(after, "none")})
			} else {
				others = append(others, field.String())
			}
		}
		if len(config.Points) > 0 {
			said = append(said, concurrencyStatement(config.Points))
		}
		others = append(others, config.Settings()...)
	}
	var topologies, brief []string
	for _, other := range others {
		// A new topology moves points to another curve, so it must not be among what is only counted.
		if strings.HasSuffix(other, newTopologyEnd) {
			topologies = append(topologies, other)
		} else {
			brief = wording.AppendNew(brief, withoutLongValues(other))
		}
	}
	brief = slices.Concat(topologies, brief)
	for _, script := range scripts {
		brief = append(brief, "script "+path.Base(script)+" is edited")
	}
	if len(brief) > 0 {
		said = append(said, statement{otherLead, joinBriefly(brief)})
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
		return isImage || len(value) > longestValue || strings.ContainsAny(value, " \t\n;,") || strings.HasSuffix(value, ".")
	}
	if isChange && (isLong(before) || isLong(after)) {
		return name + " changes"
	}
	return change
}

// shortImages leaves out digests, unless they are all that differs or all that names an image.
func shortImages(before, after string) (string, string) {
	untagged := func(text string) string {
		if image, err := sweep.ParseImage(text); err == nil && image.Tag != "" {
			return strings.TrimSuffix(text, "@"+image.Digest)
		}
		return text
	}
	if untagged(before) == untagged(after) {
		return before, after
	}
	return untagged(before), untagged(after)
}
