package driver

import (
	"cmp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// An identity is equal for a finding of the head and its old self in the base. Line numbers play no part.
type identity struct {
	key   string
	file  *yamldoc.File // the base's file, for a finding without a key
	value string
	// text is the marked text. It is empty in the loose identity.
	text string
}

// identify returns a finding's identity without and with its marked text.
func identify(f Finding, key string, baseFile func(*yamldoc.File) *yamldoc.File) (loose, exact identity) {
	loose = identity{key: key, value: cmp.Or(f.Value, f.Message)}
	if key == "" {
		loose.file = baseFile(f.At.File)
	}
	exact = loose
	exact.text = "at " + strings.TrimSpace(f.At.Text())
	return loose, exact
}

// separateOld divides the head's findings into the new findings and the findings that the base has too.
// It counts equal findings, and follows renamed configs and moved files.
func (r *run) separateOld(findings, inBase []Finding) (fresh, old []Finding) {
	fresh = slices.Clone(findings)
	if len(inBase) == 0 {
		return fresh, nil
	}
	counts := map[identity]int{}
	for _, f := range inBase {
		// A rule that looks at the change reports the head's places on both passes, which says nothing about the base.
		if r.Change.Base.Holds(f.At.File) {
			loose, exact := identify(f, r.headKey(f.Key), func(file *yamldoc.File) *yamldoc.File { return file })
			counts[loose]++
			counts[exact]++
		}
	}
	// Among equal findings, a finding whose marked text is unchanged is taken as old first.
	for _, byText := range []bool{true, false} {
		fresh = slices.DeleteFunc(fresh, func(f Finding) bool {
			loose, exact := identify(f, f.Key, r.Change.BaseFile)
			hasOtherText := byText && counts[exact] == 0
			if !r.Head.Holds(f.At.File) || counts[loose] == 0 || hasOtherText {
				return false
			}
			if !f.Shared {
				counts[loose]--
				counts[exact]--
			}
			old = append(old, f)
			return true
		})
	}
	return fresh, old
}

// isInBrokenBase reports whether a finding is old although the base could not be judged there: the base's config
// does not parse, and already has the finding's line. A finding that keeps upstream from loading the config is never old.
func (r *run) isInBrokenBase(f Finding) bool {
	if !slices.Contains(r.Change.Unknown(), f.Key) || f.Rule.BlocksLoading {
		return false
	}
	line := strings.TrimSpace(f.At.File.LineAt(f.At.Start).Text())
	if config := r.Change.Base.Config(f.Key); config != nil && f.At.File == r.Head.Config(f.Key).Block.File {
		return strings.Contains(config.Block.Text(), line)
	}
	old := r.Change.BaseFile(f.At.File)
	return old != nil && strings.Contains(old.Text, line)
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
