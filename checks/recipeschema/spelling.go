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

// A field is a key of a recipe and its place. The place is the path to the key's mapping, with * for a role's name.
type field struct{ place, name string }

// sections are the mappings of a recipe whose keys srt-slurm defines. Other mappings, such as args and env, allow any key.
var sections = []string{
	"", "model", "identity", "resources", "slurm", "engine", "backend", "infra", "roles", "roles.*",
	"frontend", "frontend.placement", "dynamo", "dynamo.source", "benchmark", "benchmark.placement", "health_check",
	"observability", "observability.tachometer", "telemetry", "services", "services.placement", "profiling", "host_setup",
}

// eachField visits the keys of a recipe's sections at and below a place, each with its parent mapping.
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

// A spelling finds misspelt recipe fields by comparison with the base's recipes. It parses as few recipes as possible.
type spelling struct {
	view    lint.View
	base    *sweep.Snapshot
	patches func() patches
	// users lists, for each field, at most two recipe files that have the field:
	// one of the two may be the file being checked.
	users map[field][]string
	// arguments are the argument names that recipes give their engines and frontends, with dashes replaced by underscores.
	arguments map[string]bool
	read      map[string]bool
	unread    []string
}

func newSpelling(view lint.View, patches func() patches) *spelling {
	return &spelling{
		view:      view,
		base:      view.Base(),
		patches:   patches,
		users:     map[field][]string{},
		arguments: map[string]bool{},
		read:      map[string]bool{},
	}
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

// knows reports whether a recipe of the base has a field. With --all, the file being checked does not count.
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
		// A new recipe is usually a copy of an old recipe, so search the recipes with the most similar paths first.
		similarity := sharedWords(file.Path, s.unread)
		slices.SortStableFunc(s.unread, func(a, b string) int { return similarity[b] - similarity[a] })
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

// sharedWords counts, for each path, the words that the path shares with the target path.
func sharedWords(target string, paths []string) map[string]int {
	isSeparator := func(r rune) bool { return strings.ContainsRune("/-_", r) }
	words := strings.FieldsFunc(target, isSeparator)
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

// meant returns the known fields that an unknown field may misspell, leaving out fields that the mapping already has.
func (s *spelling) meant(f field, mapping yamldoc.Node) []string {
	parse := func(name string) *yamldoc.File {
		file := s.base.ProjectFile(name)
		if file != nil {
			file.Whole().Broken() // parses the recipe now, in parallel with the other recipes
		}
		return file
	}
	for _, file := range parallel.Map(s.unread, parse) {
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

// check reports a recipe's misspelt and misplaced fields, and returns whether there are any.
func (s *spelling) check(job jobs.Job) (found bool) {
	if s.view.IsBase() {
		return false
	}
	eachField("", job.Recipe.Node(), func(f field, key, mapping yamldoc.Node) {
		if f.place == "roles" || s.knows(f, key.Span().File) || s.patches().adds(f.name) {
			return
		}
		// Shared defaults or the recipe's base may also set the intended field, so only fields in the same block rule out a typo.
		siblings := mapping.Map(func(other, value yamldoc.Node) yamldoc.Node {
			if other.Span().File != key.Span().File || blockOf(other) != blockOf(key) {
				return yamldoc.Node{}
			}
			return value
		})
		meant := s.meant(f, siblings)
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
			InRecipe: key.Span(),
			OfRecipe: true,
			Advisory: true,
			Help:     help,
			Message:  fmt.Sprintf("no other recipe has the field %s there%s%s", f.name, remark, refused),
		})
	})
	return found
}

// placeAdvice returns help on where an unknown field belongs, also if other recipes pass the field's name as an argument.
// All recipes of the base must have been read.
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

// blockOf returns the offset of the variant or base block that contains a key. It returns 0 in a file without variants.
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
