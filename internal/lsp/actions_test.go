package lsp_test

import (
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/lint"
)

func TestQuickFixGivesTheBytesOfFix(t *testing.T) {
	e := newEditor(t)
	e.replace(master, "nvcr.io/acme", "nvcr.io#acme")
	_, saved := e.run("--fix")
	e.act(master, "‸nvcr.io#", "Fix image-spelling")
	if e.text(master) != saved.text(master) {
		t.Errorf("got:\n%s", e.text(master))
	}
	e.want()
}

func TestFixAllGivesTheBytesOfFix(t *testing.T) {
	for name, prepare := range map[string]string{
		"LF":       "",
		"autocrlf": "git config core.autocrlf true; rm -r inferencex-e2e; git checkout -q .",
		"BOM":      `for f in ` + master + ` ` + changelog + `; do { printf '\357\273\277'; cat $f; } >new; mv new $f; done; git commit -qam marks; git branch -f main`,
	} {
		t.Run(name, func(t *testing.T) {
			e := newEditor(t)
			head := &editor{T: t, dir: "../../testdata/demo/head"}
			e.shell(prepare)
			for _, path := range []string{master, changelog} {
				e.open(path, head.text(path))
				if name == "autocrlf" {
					e.open(path, strings.ReplaceAll(head.text(path), "\n", "\r\n"))
				}
			}
			_, saved := e.run("--fix")
			e.act(master, "‸demo", "Fix all")
			for _, path := range []string{master, changelog} {
				if e.text(path) != saved.text(path) {
					t.Errorf("got:\n%q\nwant:\n%q", e.text(path), saved.text(path))
				}
			}
			e.want("nvidia-master.yaml:13 recipe-variant", "nvidia-master.yaml:16 image-unpinned", "perf-changelog.yaml:18 pr-link-pending")
		})
	}
}

func TestDraftAndIgnore(t *testing.T) {
	e := newEditor(t)
	e.replace(master, "trt:1.2", "trt:1.3")
	_, saved := e.run("entry")
	e.act(master, "‸nvcr.io", "Draft the changelog entry")
	if e.text(changelog) != saved.text(changelog) {
		t.Errorf("got:\n%s", e.text(changelog))
	}
	e.act(master, "‸nvcr.io", "Ignore image-unpinned")
	e.act(changelog, "‸XXX", "Ignore pr-link-pending")
	e.want("nvidia-master.yaml:16 unused-ignore", "perf-changelog.yaml:17 unused-ignore")
	e.replace(master, lint.PendingReason, "built today")
	e.replace(changelog, lint.PendingReason, "a script fills it in")
	e.want()
}

func TestIgnoreIsOfferedOnlyWhereItCounts(t *testing.T) {
	e := newEditor(t)
	e.open(".sweeplint.yaml", "waivers: {comment: none}\n")
	e.replace(master, "trt:1.2", "trt:1.3")
	for _, action := range e.actions(master, "‸nvcr.io") {
		if action.Title != "Draft the changelog entry" {
			t.Errorf("%s is offered", action.Title)
		}
	}
}
