package schemas_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/report/schemas"
	"github.com/sweeplint/sweeplint/internal/report/schemas/schematest"
	"github.com/sweeplint/sweeplint/schema"
)

func TestEverySchemaStandsAlone(t *testing.T) {
	for _, name := range schemas.Names() {
		if _, err := schematest.Compile(name); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		text, _ := schemas.Text(name)
		if strings.Count(text, `"$defs":`) > 1 {
			t.Errorf("%s has a $defs of its own; move its parts to defs", name)
		}
		if strings.Contains(text, `"additionalProperties": false`) {
			t.Errorf("%s refuses fields that a later release may add", name)
		}
		if slices.Contains(schema.Names(), name) {
			t.Errorf("%s is also the name of an input's schema", name)
		}
	}
}

func TestCheckIsStrict(t *testing.T) {
	const sound = `{"version": 1, "base": "", "head": "worktree", "findings": [], "skipped": [{"rule": "a", "reason": "b"}], "waived": [], "notes": [], "written": []}`
	if err := schematest.Check("check", sound); err != nil {
		t.Fatal(err)
	}
	for _, edit := range [][2]string{
		{`"notes"`, `"more": 1, "notes"`}, {`"rule"`, `"more": 1, "rule"`}, {`"rule": "a", `, ""}, {`"findings": []`, `"findings": null`}, {`[]}`, "[]} {}"},
	} {
		if schematest.Check("check", strings.Replace(sound, edit[0], edit[1], 1)) == nil {
			t.Errorf("%s in place of %s passes", edit[1], edit[0])
		}
	}
}
