// Package proptest has the generators and the runner that the property tests share.
package proptest

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// Check runs a property with a fixed seed, so that test runs are repeatable. The flag -rapid.seed sets another seed.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	if flag.Lookup("rapid.seed").Value.String() == "0" {
		if err := flag.Set("rapid.seed", "1"); err != nil {
			t.Fatal(err)
		}
	}
	rapid.Check(t, property)
}

// Entry generates a changelog entry for the config demo, in one of several styles.
// The description contains id, and the pr-link ends in link.
func Entry(t *rapid.T, id, link string) string {
	text := rapid.SampledFrom([]string{`"Tune %s"`, `'更新 %s'`, "Tune %s", `"%s # no comment"`, `"Tune %s" # why`}).Draw(t, "bullet")
	form := rapid.SampledFrom([]string{
		"- config-keys:\n    - demo\n  description:\n    - BULLET\n  pr-link: LINK\n",
		"- config-keys: [demo]\n  description:\n  - BULLET\n  - >-\n    folded\n    text\n  pr-link:\n    LINK\n",
		"- config-keys: [\"d*\"]\n  pr-link: 'LINK'\n  description:\n    - BULLET\n",
	}).Draw(t, "form")
	return strings.NewReplacer("BULLET", fmt.Sprintf(text, id), "LINK", "https://github.com/acme/bench/pull/"+link).Replace(form)
}

// History generates old changelog entries, each followed by irregular blank lines or a comment.
func History(t *rapid.T) []string {
	entries := make([]string, rapid.IntRange(1, 5).Draw(t, "old entries"))
	for i := range entries {
		gaps := []string{"\n", "\n", "  \n", "\n\n", "", fmt.Sprintf("\n# note %d\n", i)}
		if i == len(entries)-1 {
			gaps = []string{"", "", "\n", "  \n"}
		}
		entries[i] = Entry(t, fmt.Sprint("old", i), fmt.Sprint(i+1)) + rapid.SampledFrom(gaps).Draw(t, "gap")
	}
	return entries
}
