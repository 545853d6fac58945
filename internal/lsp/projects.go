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

// A project is a repository, or a plain folder of the editor's, and the last check of it.
type project struct {
	workspace *workspace.Workspace
	// root has no symbolic links, and shownRoot is the same folder as the editor names it.
	root, shownRoot string
	open            map[string]*document // by path

	stale   bool     // it has to be checked again
	typed   bool     // nothing but typing in its configs, changelog or recipes has made it stale
	known   bool     // it has had files to lint; until then it is not followed
	stamp   string   // the state on disk that the last check read; empty if unknown
	checked *checked // nil if the last check failed

	published map[string][]protocol.Diagnostic // by path
	said      []string                         // the messages of the last check
}

// outdate has the project read anew for its next check.
func (p *project) outdate() {
	p.stale = true
	p.typed = false
}

// locate returns the project that holds a file, if any, and the file's path in it.
func (s *server) locate(file uri.URI) (*project, string) {
	if !file.IsFile() {
		return nil, ""
	}
	p := s.projectAt(filepath.Dir(file.FsPath()))
	if p == nil {
		return nil, ""
	}
	path, err := filepath.Rel(p.root, filepath.Join(physical(filepath.Dir(file.FsPath())), filepath.Base(file.FsPath())))
	if err != nil || !filepath.IsLocal(path) {
		return nil, ""
	}
	return p, filepath.ToSlash(path)
}

// physical resolves the symbolic links of a folder that need not exist yet.
func physical(dir string) string {
	resolved, err := filepath.EvalSymlinks(dir)
	if err == nil || filepath.Dir(dir) == dir {
		return cmp.Or(resolved, dir)
	}
	return filepath.Join(physical(filepath.Dir(dir)), filepath.Base(dir))
}

func (s *server) rootOf(dir string) (string, bool) {
	existing := physical(dir)
	for _, err := os.Stat(existing); err != nil && existing != filepath.Dir(existing); _, err = os.Stat(existing) {
		existing = filepath.Dir(existing)
	}
	if top, err := git.Command(s.ctx, existing, "", "rev-parse", "--show-toplevel"); err == nil {
		return strings.TrimSuffix(top, "\n"), true
	}
	for _, folder := range s.folders {
		if holds(physical(folder), existing) && !slices.Contains(strings.Split(existing, string(filepath.Separator)), ".git") {
			return physical(folder), true
		}
	}
	return "", false
}

func holds(folder, name string) bool {
	rest, err := filepath.Rel(folder, name)
	return err == nil && filepath.IsLocal(rest)
}

func (s *server) projectAt(dir string) *project {
	root, found := s.rootOf(dir)
	if i := slices.IndexFunc(s.projects, func(p *project) bool { return p.root == root }); i >= 0 {
		return s.projects[i]
	} else if !found {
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
	if shown, ok := strings.CutSuffix(dir, strings.TrimPrefix(physical(dir), root)); ok && physical(shown) == root {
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

// closeUnused lets go of the projects that have no open file, and none of the editor's folders.
func (s *server) closeUnused() {
	s.closeProjects(func(p *project) bool {
		unused := len(p.open) == 0 && !slices.ContainsFunc(s.folders, func(dir string) bool { return holds(p.root, physical(dir)) })
		if unused {
			s.publish(p, nil)
		}
		return unused
	})
}

func (s *server) closeProjects(unwanted func(*project) bool) {
	s.projects = slices.DeleteFunc(s.projects, func(p *project) bool {
		if !unwanted(p) {
			return false
		}
		p.workspace.Close()
		return true
	})
}

func (s *server) followAll() error {
	for _, p := range s.projects {
		s.follow(p)
	}
	return nil
}

// follow checks a project again if another program has changed it. It asks git,
// since not every editor watches files, and none watches all of a repository's refs.
func (s *server) follow(p *project) {
	if !p.known {
		return
	}
	before := p.workspace.Stamp()
	if !p.stale && before == p.stamp {
		return
	}
	p.outdate()
	// What the check has read is known only if nothing changed while it ran.
	s.refresh(p)
	if p.workspace.Stamp() == before {
		p.stamp = before
	}
}
