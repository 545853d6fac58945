package filetree

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/git"
)

// nameFolders gives each folder without uncommitted content the ID that git would, so that a comparison
// with a commit need not look inside those that are the same. It returns the ID of dir, which may be empty.
func (l listing) nameFolders(dir string, executable map[string]bool) string {
	type item struct{ sortName, line string }
	items := make([]item, len(l[dir]))
	known := true
	idLength := 0
	for i := range l[dir] {
		e := &l[dir][i]
		mode := "100644"
		items[i].sortName = e.Name
		switch name := path.Join(dir, e.Name); {
		case e.Dir:
			e.ID = l.nameFolders(name, executable)
			mode = git.ModeTree
			items[i].sortName = e.Name + "/"
		case e.link:
			mode = git.ModeLink
		case e.submodule:
			mode = git.ModeSubmodule
		case executable[name]:
			mode = modeExecutable
		}
		id, _ := hex.DecodeString(e.ID) // git wrote it
		items[i].line = mode + " " + e.Name + "\x00" + string(id)
		known = known && e.ID != ""
		idLength = len(id)
	}
	if !known {
		return ""
	}
	slices.SortFunc(items, func(a, b item) int { return strings.Compare(a.sortName, b.sortName) })
	var content strings.Builder
	for _, item := range items {
		content.WriteString(item.line)
	}
	hash := sha1.New()
	if idLength == sha256.Size {
		hash = sha256.New()
	}
	_, _ = fmt.Fprintf(hash, "tree %d\x00%s", content.Len(), content.String()) // a hash cannot fail
	return hex.EncodeToString(hash.Sum(nil))
}

const modeExecutable = "100755"

func executables(records []record) map[string]bool {
	names := map[string]bool{}
	for _, r := range records {
		if r.mode == modeExecutable {
			names[r.name] = true
		}
	}
	return names
}
