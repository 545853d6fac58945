package lint

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// separateOld divides the head's findings into new ones and those that the base has too: same key
// or file and same value, by count, following renames. Line numbers play no part.
func (r *run) separateOld(findings, inBase []Finding) (fresh, old []Finding) {
	if len(inBase) == 0 {
		return slices.Clone(findings), nil
	}
	type identity struct {
		key         string
		file        *yamldoc.File // the base's, for a finding without a key
		value, text string
	}
	identify := func(f Finding, key string, file func(*yamldoc.File) *yamldoc.File) (loose, exact identity) {
		if loose = (identity{key: key, value: cmp.Or(f.Value, f.Message)}); key == "" {
			loose.file = file(f.At.File)
		}
		exact = loose
		exact.text = "at " + strings.TrimSpace(f.At.Text())
		return loose, exact
	}
	counts := map[identity]int{}
	for _, f := range inBase {
		// A rule that looks at the change reports the same places on both passes, which says nothing about the base.
		if r.Change.Base.Holds(f.At.File) {
			loose, exact := identify(f, r.headKey(f.Key), func(file *yamldoc.File) *yamldoc.File { return file })
			counts[loose]++
			counts[exact]++
		}
	}
	// Among equals, those whose marked text is unchanged are taken as the old ones first.
	findings = slices.Clone(findings)
	for _, byText := range []bool{true, false} {
		findings = slices.DeleteFunc(findings, func(f Finding) bool {
			loose, exact := identify(f, f.Key, r.Change.BaseFile)
			if !r.Head.Holds(f.At.File) || counts[loose] == 0 || byText && counts[exact] == 0 {
				return false
			}
			if !f.Uncounted {
				counts[loose]--
				counts[exact]--
			}
			old = append(old, f)
			return true
		})
	}
	return findings, old
}

// standsInBrokenBase reports whether a finding is old although the base could not be judged there: its config did not
// parse, and already had that line. A change that mends a config has only done so once upstream can load it.
func (r *run) standsInBrokenBase(f Finding) bool {
	if !slices.Contains(r.Change.Unknown(), f.Key) || f.Rule.BlocksLoading {
		return false
	}
	old := r.Change.BaseFile(f.At.File)
	if config := r.Change.Base.Config(f.Key); config != nil && f.At.File == r.Head.Config(f.Key).Block.File {
		return strings.Contains(config.Block.Text(), strings.TrimSpace(f.At.File.LineAt(f.At.Start).Text()))
	}
	return old != nil && strings.Contains(old.Text, strings.TrimSpace(f.At.File.LineAt(f.At.Start).Text()))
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
