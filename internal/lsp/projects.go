package lsp

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/sweeplint/sweeplint/internal/git"
	"github.com/sweeplint/sweeplint/internal/workspace"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A project is a repository or a plain workspace folder, with the result of its last check.
type project struct {
	workspace *workspace.Workspace
	// root is the project's folder with symbolic links resolved. shownRoot is the editor's path for the same folder.
	root, shownRoot string
	open            map[string]*document // the documents that are open in the editor, by path

	// stale is set if the project must be checked again.
	stale bool
	// onlyTyped is set if the project is stale only because of unsaved edits to its configs, changelog or recipes.
	onlyTyped bool
	// hasLintedFiles is set once a check has found files to lint. Until then the project is not polled.
	hasLintedFiles bool
	// stamp identifies the state on disk that the last check read, or is "" if that state is unknown.
	stamp   string
	checked *checkResult // the result of the last check, or nil if that check failed

	published     map[string][]protocol.Diagnostic // the diagnostics last sent to the editor, by path
	shownMessages []string                         // the warnings of the last check, which the next check does not repeat
}

// markStale makes the project's next check read the repository again.
func (p *project) markStale() {
	p.stale = true
	p.onlyTyped = false
}

// locate returns the project that contains a file, or nil, and the file's path from the project's root.
func (s *server) locate(file uri.URI) (*project, string) {
	if !file.IsFile() {
		return nil, ""
	}
	dir := filepath.Dir(file.FsPath())
	p := s.projectAt(dir)
	if p == nil {
		return nil, ""
	}
	resolved := filepath.Join(realPath(dir), filepath.Base(file.FsPath()))
	path, err := filepath.Rel(p.root, resolved)
	if err != nil || !filepath.IsLocal(path) {
		return nil, ""
	}
	return p, filepath.ToSlash(path)
}

// realPath resolves the symbolic links of a folder that need not exist yet.
func realPath(dir string) string {
	resolved, err := filepath.EvalSymlinks(dir)
	if err == nil || filepath.Dir(dir) == dir {
		return cmp.Or(resolved, dir)
	}
	return filepath.Join(realPath(filepath.Dir(dir)), filepath.Base(dir))
}

// nearestExisting returns dir, or the nearest folder above dir that exists.
func nearestExisting(dir string) string {
	if _, err := os.Stat(dir); err == nil || dir == filepath.Dir(dir) {
		return dir
	}
	return nearestExisting(filepath.Dir(dir))
}

// rootOf returns the root of the repository that contains dir, or else the workspace folder that contains dir.
func (s *server) rootOf(dir string) (string, bool) {
	existing := nearestExisting(realPath(dir))
	if top, err := git.Command(s.ctx, existing, "", "rev-parse", "--show-toplevel"); err == nil {
		return strings.TrimSuffix(top, "\n"), true
	}
	inGitFolder := slices.Contains(strings.Split(existing, string(filepath.Separator)), ".git")
	for _, folder := range s.folders {
		if contains(realPath(folder), existing) && !inGitFolder {
			return realPath(folder), true
		}
	}
	return "", false
}

func contains(folder, name string) bool {
	rest, err := filepath.Rel(folder, name)
	return err == nil && filepath.IsLocal(rest)
}

func (s *server) projectAt(dir string) *project {
	root, found := s.rootOf(dir)
	if i := slices.IndexFunc(s.projects, func(p *project) bool { return p.root == root }); i >= 0 {
		return s.projects[i]
	}
	if !found {
		return nil
	}
	options := s.options.Options
	options.Dir = root
	options.BaseOptional = true
	w, err := workspace.Open(s.ctx, options)
	if err != nil {
		s.show(err.Error())
		return nil
	}
	p := &project{workspace: w, root: root, shownRoot: root, open: map[string]*document{}, stale: true}
	belowRoot := strings.TrimPrefix(realPath(dir), root)
	if shown, ok := strings.CutSuffix(dir, belowRoot); ok && realPath(shown) == root {
		p.shownRoot = shown
	}
	s.projects = append(s.projects, p)
	return p
}

func (p *project) uriOf(path string) uri.URI {
	if d := p.open[path]; d != nil {
		return d.uri
	}
	return uri.File(filepath.Join(p.shownRoot, path))
}

func (p *project) location(span yamldoc.Span) protocol.Location {
	return protocol.Location{URI: p.uriOf(span.File.Path), Range: rangeOf(span)}
}

// closeUnused closes the projects that contain neither an open file nor a workspace folder.
func (s *server) closeUnused() {
	var kept []*project
	for _, p := range s.projects {
		hasFolder := func(dir string) bool { return contains(p.root, realPath(dir)) }
		if len(p.open) > 0 || slices.ContainsFunc(s.folders, hasFolder) {
			kept = append(kept, p)
			continue
		}
		s.publish(p, nil)
		p.workspace.Close()
	}
	s.projects = kept
}

func (s *server) closeAll() {
	for _, p := range s.projects {
		p.workspace.Close()
	}
}

func (s *server) pollAll() error {
	for _, p := range s.projects {
		s.poll(p)
	}
	return nil
}

// poll checks a project again if another program has changed the repository. The server asks git,
// since not every editor watches files, and no editor watches all of a repository's refs.
func (s *server) poll(p *project) {
	if !p.hasLintedFiles {
		return
	}
	before := p.workspace.Stamp()
	if !p.stale && before == p.stamp {
		return
	}
	p.markStale()
	// The stamp describes what the check has read only if the repository did not change during the check.
	s.refresh(p)
	if p.workspace.Stamp() == before {
		p.stamp = before
	}
}
