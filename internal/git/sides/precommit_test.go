package sides_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/git/sides"
)

// hook returns the options of the shipped hook, under variables that are given without their prefix.
func hook(variables ...string) sides.Options {
	all := []string{"PRE_COMMIT=1"}
	for _, variable := range variables {
		all = append(all, "PRE_COMMIT_"+variable)
	}
	return sides.Options{Staged: true, Env: sides.ReadEnvironment(all)}
}

func TestStagesWithNothingToCheck(t *testing.T) {
	r := newClone(t)
	r.sh("branch work; add mine")
	for variable, stage := range map[string]string{
		"CHECKOUT_TYPE=0": "post-checkout", "CHECKOUT_TYPE=1": "post-checkout", "IS_SQUASH_MERGE=0": "post-merge",
		"REWRITE_COMMAND=amend": "post-rewrite", "PRE_REBASE_UPSTREAM=main": "pre-rebase",
	} {
		options := hook(variable, "FROM_REF=work", "TO_REF=main")
		for _, options.Base = range []string{"", "main"} {
			if _, err := choose(r.open(), options, ""); !errors.Is(err, sides.ErrNothingToCheck) || !strings.Contains(err.Error(), stage) {
				t.Errorf("%s: got %v", variable, err)
			}
		}
		// A custom hook whose flags name what to check runs at any stage.
		options.Staged = false
		r.expect(options, outcome{own: "mine"})
	}
}

func TestPreCommitsRefs(t *testing.T) {
	r := newClone(t)
	r.sh("branch work; add mine; on main; add theirs; on work; merge main; add more; on main")
	r.expect(hook("FROM_REF=main", "TO_REF=work"), outcome{own: "mine more"})
	push := func(from, to, branch string) sides.Options {
		return hook("FROM_REF="+r.id(from), "TO_REF="+r.id(to), "REMOTE_NAME=team", "REMOTE_BRANCH=refs/heads/"+branch)
	}
	r.expect(push("work~2", "work", "work"), outcome{own: "mine more"})
	r.expect(push("main~1", "main", "main"), outcome{own: "theirs"})

	r.sh("remote origin/main; remote origin/work work~2; origin_head work")
	r.expect(push("work~2", "work", "work"), outcome{own: "mine more", note: "origin/HEAD is the branch being checked"})
}
