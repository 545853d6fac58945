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

// assignFolderIDs computes git's tree ID for each folder whose content is all staged, so that a comparison
// with a commit can skip equal folders. It returns the ID of dir, or "" if dir has unstaged content.
func (l listing) assignFolderIDs(dir string, executable map[string]bool) string {
	lines := make([]treeLine, len(l[dir]))
	for i := range l[dir] {
		e := &l[dir][i]
		name := path.Join(dir, e.Name)
		line := treeLine{mode: modeRegular, name: e.Name, sortName: e.Name}
		switch {
		case e.Dir:
			e.ID = l.assignFolderIDs(name, executable)
			line.mode = git.ModeTree
			line.sortName += "/"
		case e.link:
			line.mode = git.ModeLink
		case e.submodule:
			line.mode = git.ModeSubmodule
		case executable[name]:
			line.mode = modeExecutable
		}
		line.id = e.ID
		lines[i] = line
	}
	return treeID(lines)
}

// A treeLine is one entry of a git tree object. Git sorts a folder as if its name ended in a slash.
type treeLine struct{ mode, name, sortName, id string }

// treeID hashes a tree object as git does. It returns "" if an entry's ID is unknown.
func treeID(lines []treeLine) string {
	slices.SortFunc(lines, func(a, b treeLine) int { return strings.Compare(a.sortName, b.sortName) })
	var content strings.Builder
	isSHA256 := false
	for _, line := range lines {
		if line.id == "" {
			return ""
		}
		id, _ := hex.DecodeString(line.id) // an ID from git is always hexadecimal
		isSHA256 = len(id) == sha256.Size
		content.WriteString(line.mode + " " + line.name + "\x00" + string(id))
	}
	hash := sha1.New()
	if isSHA256 {
		hash = sha256.New()
	}
	_, _ = fmt.Fprintf(hash, "tree %d\x00%s", content.Len(), content.String()) // writing to a hash cannot fail
	return hex.EncodeToString(hash.Sum(nil))
}

const (
	modeRegular    = "100644"
	modeExecutable = "100755"
)

func executables(records []record) map[string]bool {
	names := map[string]bool{}
	for _, r := range records {
		if r.mode == modeExecutable {
			names[r.name] = true
		}
	}
	return names
}
