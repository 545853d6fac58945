package learn

import (
	"os"
	"path/filepath"
	"testing"
)

func TestASubmoduleGivesThePinnedSchema(t *testing.T) {
	u := newUpstream(t)
	commit := func(schema string) string {
		name := filepath.Join(u.dir, schemaPath)
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		must(t, os.WriteFile(name, []byte(schema), 0o644))
		u.git("add", "-A")
		u.git("commit", "-qm", "schema")
		return u.git("rev-parse", "HEAD")
	}
	const schema = `{"type": "object"}`
	pinned := commit(schema)
	commit(`{"type": "string"}`)
	root, folder := filepath.Split(u.dir)
	for _, c := range []struct{ root, submodule, want string }{{root, folder, schema}, {"", u.dir, ""}, {u.dir, "", ""}, {root, "absent", ""}} {
		o := Project{Root: c.root}.Cache().Lookup(Target{Source: "srt-slurm", Version: pinned, submodule: c.submodule})
		if o.Schema != c.want || o.Known() != (c.want != "") {
			t.Errorf("%q in %q: got %s with %q", c.submodule, c.root, o.Status, o.Schema)
		}
	}
}
