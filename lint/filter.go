package lint

import (
	"cmp"
	"slices"
	"strings"
)

// withoutOld drops the head's findings that the base has too: same key and
// value, by count, following renames. Line numbers play no part.
func (r *run) withoutOld(findings, old []Finding) []Finding {
	type identity struct{ key, value, text string }
	identify := func(f Finding, key string) (loose, exact identity) {
		loose = identity{key: key, value: cmp.Or(f.Value, f.Message)}
		exact = loose
		exact.text = "at " + strings.TrimSpace(f.At.Text())
		return loose, exact
	}
	counts := map[identity]int{}
	for _, f := range old {
		loose, exact := identify(f, r.headKey(f.Key))
		counts[loose]++
		counts[exact]++
	}
	// Among equals, those whose marked text is unchanged are taken as the old ones first.
	findings = slices.Clone(findings)
	for _, byText := range []bool{true, false} {
		findings = slices.DeleteFunc(findings, func(f Finding) bool {
			loose, exact := identify(f, f.Key)
			if counts[loose] == 0 || byText && counts[exact] == 0 {
				return false
			}
			counts[loose]--
			counts[exact]--
			return true
		})
	}
	return findings
}

func (r *run) headKey(baseKey string) string { return cmp.Or(r.renames()[baseKey], baseKey) }

func (r *run) findRenames() map[string]string {
	renames := map[string]string{}
	for _, change := range r.Change.Configs() {
		if change.Old != nil && change.Old.Key != change.Key() {
			renames[change.Old.Key] = change.Key()
		}
	}
	return renames
}
