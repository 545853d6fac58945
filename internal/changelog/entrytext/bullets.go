package entrytext

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/sweeplint/sweeplint/internal/support/memo"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/sweep/imageref"
)

// A drafted bullet starts with one of these prefixes, followed by config keys and a colon.
const (
	newConfigPrefix   = "New config "
	imagePrefix       = "Image change in "
	concurrencyPrefix = "Concurrency changes in "
	otherPrefix       = "Other changes in "
	siblingPrefix     = "Re-run of "
)

// siblingReason is the bullet text for unchanged configs that run again.
// It avoids words such as "sweep" and "points", which would count as a mention of changed concurrencies.
const siblingReason = "keeps the shared agentic curve whole"

// newTopologyEnd is the suffix of the statement that a row runs in another topology.
const newTopologyEnd = " at the same concurrency"

// Limits that keep a drafted bullet short, since a bullet cannot be edited once it has merged.
const (
	maxDetailsLength = 160
	maxValueLength   = 48
	maxSubjects      = 3
)

// The grammar of drafted bullets. Nothing records what was drafted, so a drafted bullet is recognised by its form. A word
// may contain only the ASCII characters of names and versions, so that text which a person adds, in any language, no longer
// matches.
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
			newConfigPrefix + subjects + `: ` + word + ` on ` + word + ` with ` + word +
			`; benchmark points on ` + scenario + `(?:(?:,| and) ` + scenario + `)*|` +
			imagePrefix + subjects + `: ` + image + ` -> ` + image + `|` +
			concurrencyPrefix + subjects + `: ` + points + `(?:; ` + points + `)*` + more + `|` +
			siblingPrefix + subjects + `: ` + siblingReason + `|` +
			otherPrefix + subjects + `: (?:\d+ in all, such as )?` + setting + `(?:; ` + setting + `)*` + more + `)$`)
	})
	oneValue = memo.Regexp(`^` + value + `$`)
)

// IsDrafted reports whether a bullet has exactly the form that sweeplint drafts, and so contains nothing that a person
// wrote.
func IsDrafted(bullet string) bool { return hasPrefix(bullet) && grammar().MatchString(bullet) }

func hasPrefix(bullet string) bool { return afterPrefix(bullet) != bullet }

func afterPrefix(bullet string) string {
	for _, prefix := range []string{newConfigPrefix, imagePrefix, concurrencyPrefix, otherPrefix, siblingPrefix} {
		if rest, ok := strings.CutPrefix(bullet, prefix); ok {
			return rest
		}
	}
	return bullet
}

// Subjects returns the config keys that a drafted bullet names.
// It returns nil for any other bullet, and for a bullet that abbreviates its keys as "and N more".
func Subjects(bullet string) []string {
	list, _, ok := strings.Cut(afterPrefix(bullet), ": ")
	keys := strings.Split(list, ", ")
	if !ok || !hasPrefix(bullet) || slices.ContainsFunc(keys, func(key string) bool { return strings.Contains(key, " ") }) {
		return nil
	}
	return keys
}

// A Statement is a drafted bullet without its config keys. Configs with equal statements share one bullet.
type Statement struct{ prefix, details string }

// About returns the bullet that makes the statement about the configs with the given keys.
func (s Statement) About(keys []string) string {
	names := strings.Join(keys, ", ")
	if len(keys) > maxSubjects {
		names = fmt.Sprintf("%s and %d more", keys[0], len(keys)-1)
	}
	return s.prefix + names + ": " + s.details
}

// SiblingBullet returns the bullet that says why unchanged configs run again.
// The bullet names every key, so that a later draft can remove the keys.
func SiblingBullet(keys []string) string {
	return siblingPrefix + strings.Join(keys, ", ") + ": " + siblingReason
}

// ConcurrencyBullet returns the bullet that states how a config's concurrencies change.
func ConcurrencyBullet(key string, changes []diff.ConcurrencyChange) string {
	return concurrencyStatement(changes).About([]string{key})
}

func concurrencyStatement(changes []diff.ConcurrencyChange) Statement {
	parts := make([]string, len(changes))
	for i, change := range changes {
		parts[i] = change.String()
	}
	return Statement{concurrencyPrefix, joinBriefly(parts)}
}

// joinBriefly joins as many parts as fit in a bullet, and counts the rest as "and N more".
func joinBriefly(parts []string) string {
	text := parts[0]
	for i, part := range parts[1:] {
		if len(text)+len(part) > maxDetailsLength {
			return fmt.Sprintf("%s; and %d more", text, len(parts)-1-i)
		}
		text += "; " + part
	}
	return text
}

// Statements returns the statements that describe a config's change, which may be nil.
// editedFiles are edited files that the config runs and that cannot be compared by value, named as in "script run.sh".
func Statements(config *diff.ConfigChange, editedFiles []string) (statements []Statement) {
	if config != nil && config.Old == nil {
		var scenarios []string
		for _, scenario := range config.New.Scenarios() {
			scenarios = append(scenarios, scenario.String())
		}
		image, _ := shortImages(config.New.Image.Value, "")
		details := fmt.Sprintf("%s on %s with %s; benchmark points on %s",
			config.New.Model.Value, config.New.Runner.Value, image, wording.And(scenarios))
		return []Statement{{newConfigPrefix, details}}
	}
	var others []string
	if config != nil {
		for _, field := range config.Fields {
			switch {
			case field.Name == "image":
				before, after := shortImages(field.Old, field.New)
				statements = append(statements, Statement{imagePrefix, cmp.Or(before, "none") + " -> " + cmp.Or(after, "none")})
			case !followsImage(config, field):
				others = append(others, field.String())
			}
		}
		if len(config.Points) > 0 {
			statements = append(statements, concurrencyStatement(config.Points))
		}
		others = append(others, Settings(config)...)
	}
	var topologies, brief []string
	for _, other := range others {
		// A new topology matters most, so it comes first in the bullet and is never hidden by "and N more".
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
		statements = append(statements, Statement{otherPrefix, joinBriefly(brief)})
	}
	return statements
}

// withoutLongValues shortens "name: old -> new" to "name changes" if a value is long, has several words, or is an image,
// which a reader would mistake for the config's image.
func withoutLongValues(change string) string {
	name, values, _ := strings.Cut(change, ": ")
	before, after, isChange := strings.Cut(values, " -> ")
	isLong := func(value string) bool {
		isImage := strings.Contains(value, "/") && strings.Contains(value, ":")
		return isImage || len(value) > maxValueLength || !oneValue().MatchString(value)
	}
	if !isChange {
		return change
	}
	if isLong(before) || isLong(after) {
		return name + " changes"
	}
	return change
}

// shortImages returns two images without their digests, unless only the digests differ or an image has no tag.
func shortImages(before, after string) (string, string) {
	withoutDigest := func(text string) string {
		if image, err := imageref.Parse(text); err == nil && image.Tag != "" {
			return strings.TrimSuffix(text, "@"+image.Digest)
		}
		return text
	}
	if withoutDigest(before) == withoutDigest(after) {
		return before, after
	}
	return withoutDigest(before), withoutDigest(after)
}
