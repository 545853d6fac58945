package filetree

import (
	"os"
	"path/filepath"
	"testing"
)

func TestSteadyKeepsTheFirstText(t *testing.T) {
	dir := t.TempDir()
	files := Folder(dir).Steady()
	for _, text := range []string{"first", "second"} {
		if err := os.WriteFile(filepath.Join(dir, "a"), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		if got, err := files.Read("a"); got != "first" || err != nil {
			t.Errorf("with %q on disk, got %q, %v", text, got, err)
		}
	}
}
