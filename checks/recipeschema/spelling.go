package recipeschema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/checks/internal/jobs"
	"github.com/sweeplint/sweeplint/internal/support/parallel"
	"github.com/sweeplint/sweeplint/internal/support/wording"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A field is a name at a place in a recipe. The place is the path to its mapping, without the names of roles.
type field struct{ place, name string }

// sections are the mappings whose keys are srt-slurm's own. In all others, such as args and env, any key is allowed.
var sections = []string{
	"", "model", "identity", "resources", "slurm", "engine", "backend", "infra", "roles", "roles.*", "frontend", "frontend.placement", "dynamo", "dynamo.source",
	"benchmark", "benchmark.placement", "health_check", "observability", "observability.tachometer", "telemetry", "services", "services.placement", "profiling", "host_setup",
}

// eachField visits the keys of the sections at and below a place, each with the mapping that holds it.
func eachField(place string, node yamldoc.Node, visit func(f field, key, mapping yamldoc.Node)) {
	if !slices.Contains(sections, place) {
		return
	}
	for _, item := range node.Items() {
		eachField(place, item, visit)
	}
	for key, value := range node.Fields() {
		visit(field{place, key.Text()}, key, node)
		if place == "roles" {
			eachField("roles.*", value, visit)
		} else {
			eachField(strings.TrimPrefix(place+"."+key.Text(), "."), value, visit)
		}
	}
}

// A spelling learns the fields of recipes from the base, reading no more of them than it must.
type spelling struct {
	view    lint.View
	base    *sweep.Snapshot
	patches func() patches
	// users holds the files that have each field, and at most two: one may be the file being checked.
	users map[field][]string
	// arguments are the names that recipes give their engines and frontends, with _ for -.
	arguments map[string]bool
	read      map[string]bool
	unread    []string
}

func newSpelling(view lint.View, patches func() patches) *spelling {
	return &spelling{view: view, base: view.Base(), patches: patches, users: map[field][]string{}, arguments: map[string]bool{}, read: map[string]bool{}}
}

func (s *spelling) learn(file *yamldoc.File) {
	if file == nil || s.read[file.Path] {
		return
	}
	s.read[file.Path] = true
	note := func(f field, _, _ yamldoc.Node) {
		if len(s.users[f]) < 2 {
			s.users[f] = wording.AppendNew(s.users[f], file.Path)
		}
	}
	root := file.Whole().Value()
	noteArgument := func(name string) { s.arguments[name] = true }
	if !root.Get("base").IsSet() {
		eachField("", root, note)
		eachArgument(root, noteArgument)
		return
	}
	note(field{name: "schema"}, root, root)
	for _, block := range root.Fields() {
		eachField("", block, note)
		eachArgument(block, noteArgument)
	}
}

// knows reports whether a recipe of the base has a field. With --all, that must be another one than the file it is in.
func (s *spelling) knows(f field, file *yamldoc.File) bool {
	own := file
	if change := s.view.Change(); change != nil {
		own = change.BaseFile(file)
	}
	isKnown := func() bool {
		return slices.ContainsFunc(s.users[f], func(user string) bool { return !s.view.All() || own == nil || user != own.Path })
	}
	s.learn(own)
	if isKnown() {
		return true
	}
	if s.unread == nil {
		s.unread = slices.Concat(s.base.DefaultsPaths(), s.base.RecipePaths())
		// A new recipe is mostly a copy of an old one, so those with a similar path are likeliest to have its fields.
		likeness := likenessTo(file.Path, s.unread)
		slices.SortStableFunc(s.unread, func(a, b string) int { return likeness[b] - likeness[a] })
	}
	for _, name := range s.unread {
		if other := s.base.ProjectFile(name); other != nil && !s.read[other.Path] && strings.Contains(other.Text, f.name) {
			s.learn(other)
			if isKnown() {
				return true
			}
		}
	}
	return false
}

// likenessTo counts the words that each of the paths shares with one.
func likenessTo(one string, paths []string) map[string]int {
	isSeparator := func(r rune) bool { return strings.ContainsRune("/-_", r) }
	words := strings.FieldsFunc(one, isSeparator)
	shared := map[string]int{}
	for _, path := range paths {
		for word := range strings.FieldsFuncSeq(path, isSeparator) {
			if slices.Contains(words, word) {
				shared[path]++
			}
		}
	}
	return shared
}

// meant returns the fields of the base that one misspells, and that its mapping lacks.
func (s *spelling) meant(f field, mapping yamldoc.Node) []string {
	for _, file := range parallel.Map(s.unread, func(name string) *yamldoc.File {
		file := s.base.ProjectFile(name)
		if file != nil {
			file.Whole().Broken() // parses it
		}
		return file
	}) {
		s.learn(file)
	}
	var names []string
	for known := range s.users {
		if known.place == f.place && mapping.Get(known.name).Kind() == yamldoc.Absent {
			names = append(names, known.name)
		}
	}
	slices.Sort(names)
	return wording.Misspelt(f.name, names)
}

// check reports whether the recipe has a misspelt field, from which other faults may merely follow.
func (s *spelling) check(job jobs.Job) (found bool) {
	if s.view.IsBase() {
		return false
	}
	eachField("", job.Recipe.Node(), func(f field, key, mapping yamldoc.Node) {
		if f.place == "roles" || s.knows(f, key.Span().File) || s.patches().adds(f.name) {
			return
		}
		// The defaults or the base may supply the field that was meant, so only those written beside this one count as there.
		meant := s.meant(f, mapping.Map(func(other, value yamldoc.Node) yamldoc.Node {
			if other.Span().File != key.Span().File || blockOf(other) != blockOf(key) {
				return yamldoc.Node{}
			}
			return value
		}))
		help := "did you mean " + wording.Or(meant) + "?"
		remark := ", and it looks misspelt"
		if len(meant) == 0 {
			help = s.placeAdvice(f)
			remark = ""
		}
		if help == "" {
			return
		}
		found = true
		job.Report(jobs.Fault{
			InRecipe: key.Span(), OfRecipe: true, Advisory: true, Help: help,
			Message: fmt.Sprintf("no other recipe has the field %s there%s%s", f.name, remark, refused),
		})
	})
	return found
}

// placeAdvice also knows a field to be misplaced if other recipes pass that name as an argument.
// It needs all recipes of the base to have been read.
func (s *spelling) placeAdvice(f field) string {
	path := strings.FieldsFunc(f.place, func(r rune) bool { return r == '.' })
	advice := placeAdvice(path, f.name)
	// A single word such as port or model is a likely name for a new field of srt-slurm.
	isArgument := s.arguments[f.name] && strings.Contains(f.name, "_")
	if advice == "" && isArgument {
		return "other recipes pass it as an argument; indent it under the args that it belongs to"
	}
	return advice
}

// blockOf returns where the variant or base starts that a key is written in. It is 0 in a file without variants.
func blockOf(key yamldoc.Node) (start int) {
	if root := key.Span().File.Whole().Value(); root.Get("base").IsSet() {
		for block := range root.Fields() {
			if at := block.Span().Start; at <= key.Span().Start {
				start = max(start, at)
			}
		}
	}
	return start
}
