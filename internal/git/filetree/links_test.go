package filetree

import (
	"slices"
	"testing"
)

func TestEverySourceListsTheSameLinks(t *testing.T) {
	repo, _ := newRepo(t, `mkdir -p a/b/c ab other; echo 1 >a/b/c/file; ln -s file 'a/b/c/l	1'; ln -s ../other a/folder
		ln -s ../a ab/unasked; ln -s ../ab other/behind; ln -s other top; git add .; git commit -qm links`)
	commit, err := repo.Commit("HEAD")
	if err != nil {
		t.Fatal(err)
	}
	index, err := Index(repo)
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"a/b/c/l\t1", "a/folder", "top"}
	for name, tree := range map[string]*Tree{"commit": Commit(repo, commit).Steady(), "index": index, "folder": Folder(repo.Root)} {
		got, err := tree.Links([]string{"a", "absent", "top", "top/behind"})
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, want)
		}
	}
}
