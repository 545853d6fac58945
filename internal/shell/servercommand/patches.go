package servercommand

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/sweeplint/sweeplint/internal/support/memo"
)

// packages has a pattern for each engine that is installed and checked out under another name than the engine's own.
var packages = map[string]string{"trtllm": "tensorrt[_-]llm"}

// patterns recognise the ways in which a script changes one engine.
type patterns struct {
	// installs matches pip installing the engine by name, URL or wheel. files matches a path into the engine, or a look-up of that path.
	installs, files *regexp.Regexp
}

var patternsOf memo.Map[string, patterns]

var (
	patches = memo.Regexp(`(?m)(?:^|[\s;&|(])(?:git (?:-C \S+ )?(?:apply|am|cherry-pick)\b|patch (?:-|<))`)
	writes  = anyOf(
		`\bsed\s+(?:-\w+\s+)*-\w*i`, `\bperl\s+-\w*i`, `\.write(?:_text|_bytes|lines)?\(`, `\bshutil\.copy`,
		`\bgit (?:-C \S+ )?(?:checkout|pull|reset)\b`, `\bpip3? install[^\n]* (?:-e\b|\.)`,
	)
	copies       = memo.Regexp(`(?m)(?:^|[\s;&|(])(?:cp|mv|ln|tee|install|rsync|curl|wget|cat|PYTHONPATH=)[^\n]*`)
	otherPackage = memo.Regexp(`-packages/\w|__file__|find_spec|-workspace/\w|\bgit clone\b`)
)

func anyOf(alternatives ...string) func() *regexp.Regexp {
	return memo.Regexp(strings.Join(alternatives, "|"))
}

// newPatterns returns the patterns for an engine, given the pattern for the name of the engine's package.
func newPatterns(name string) patterns {
	paths := []string{
		`(?:-packages|-workspace|\bcd \S*|\bclone [^\n]*|\$\{?\w+\}?"?)/` + name + `(?:[/\s"']|\.git|$)`,
		`\bcd ` + name + `\b`,
		`\b` + name + `(?:\.\w+)*\.__(?:file|path)__`,
		`(?:find_spec|distribution|import_module)\(\s*["']` + name + `["'.]`,
		`\b` + name + `/[\w/]+\.py\b`,
		`pip3? show ` + name + `\s`,
	}
	return patterns{
		installs: regexp.MustCompile(`(?i)pip3?[ _]install[^\n]*[\s"'/]` + name + `(?:[\s"'\[=<>~@]|\.git|-\d|$)`),
		files:    regexp.MustCompile(`(?im)` + strings.Join(paths, "|")),
	}
}

// ChangesEngine reports whether a script, in shell or Python, seems to replace the engine or edit its files. It goes by the
// script's words, and in doubt says yes, since the engine may then accept other arguments than its source shows.
func ChangesEngine(text, engineName string) bool {
	if !slices.ContainsFunc(launchers, func(l launcher) bool { return l.engine == engineName }) {
		return false
	}
	name := cmp.Or(packages[engineName], engineName)
	p := patternsOf.Get(name, func() patterns { return newPatterns(name) })
	text = withoutCommentLines(text)
	// Regular expressions are slow on a long text, so each gets only the lines with a word that could match.
	naming := linesWith(text, strings.Split(name, "[")[0])
	editing := linesWith(text, "git ", "patch ", "sed ", "perl ", ".write", "shutil", "pip")
	if p.installs.MatchString(naming) {
		return true
	}
	appliesPatch := patches().MatchString(editing)
	if !p.files.MatchString(naming) {
		return appliesPatch && !otherPackage().MatchString(text)
	}
	copiesIn := func(line string) bool { return p.files.MatchString(line) || strings.Contains(line, ".py") }
	return appliesPatch || writes().MatchString(editing) || slices.ContainsFunc(copies().FindAllString(text, -1), copiesIn)
}

// linesWith returns the lines that contain any of the words, in any case.
func linesWith(text string, words ...string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		lower := strings.ToLower(line)
		if slices.ContainsFunc(words, func(word string) bool { return strings.Contains(lower, word) }) {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

// withoutCommentLines also joins continued lines.
func withoutCommentLines(text string) string {
	var kept strings.Builder
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			kept.WriteString(line)
		}
	}
	return strings.NewReplacer("\\\n", " ", "\\\r\n", " ").Replace(kept.String())
}
