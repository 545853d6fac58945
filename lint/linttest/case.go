package linttest

import (
	"flag"
	"maps"
	"path"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/config"
	"github.com/sweeplint/sweeplint/internal/driver"
	"github.com/sweeplint/sweeplint/internal/fix"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/lint"
	"github.com/sweeplint/sweeplint/sweep"
	"github.com/sweeplint/sweeplint/sweep/diff"
	"github.com/sweeplint/sweeplint/yamldoc"
)

// A testCase is a fixture's base and head in memory, with the expected results.
type testCase struct {
	t                    *testing.T
	request              driver.Request
	noBase               bool
	base, head, expected map[string]string
}

func isExpectation(name string) bool { return name == "want" || strings.HasPrefix(name, "fixed/") }

func newCase(t *testing.T, archive *txtar.Archive, rules []*lint.Rule) *testCase {
	c := &testCase{
		t:        t,
		request:  driver.Request{Rules: rules},
		base:     map[string]string{},
		head:     map[string]string{},
		expected: map[string]string{},
	}
	var known registry
	knowledge := &learnt{vocabularies: map[string]*engine.Vocabulary{}}
	c.request.Knowledge = knowledge
	for _, file := range archive.Files {
		text := string(file.Data)
		switch folder, name, _ := strings.Cut(file.Name, "/"); {
		case isExpectation(file.Name):
			c.expected[file.Name] = decode(text)
		case file.Name == "registry":
			known = registry(decode(text))
		case file.Name == "commit":
			c.request.Commits = func() (driver.Commits, error) { return driver.Commits{Messages: []string{text}}, nil }
		case folder == "learnt":
			if err := knowledge.add(strings.TrimSuffix(name, ".diff"), text); err != nil {
				t.Fatalf("%s: %v", file.Name, err)
			}
		case folder == "base":
			c.base[name] = decode(text)
		case folder == "head":
			c.head[name] = decode(text)
		case strings.HasSuffix(file.Name, ".diff"):
			c.addDiff(strings.TrimSuffix(file.Name, ".diff"), text)
		default:
			c.base[file.Name] = decode(text)
			c.head[file.Name] = decode(text)
		}
	}
	c.readFlags(string(archive.Comment), known)
	return c
}

// addDiff adds a file to the base and the head from a fixture's diff.
// A side on which the diff has no lines does not get the file.
func (c *testCase) addDiff(name, diff string) {
	var before, after string
	for line := range strings.Lines(diff) {
		if line == "\n" {
			line = " \n"
		}
		if !strings.ContainsAny(line[:1], " +-") {
			c.t.Fatalf("in %s.diff, the line %q starts with none of +, - and a space", name, line)
		}
		if line[0] != '+' {
			before += line[1:]
		}
		if line[0] != '-' {
			after += line[1:]
		}
	}
	if before != "" {
		c.base[name] = decode(before)
	}
	if after != "" {
		c.head[name] = decode(after)
	}
}

func (c *testCase) readFlags(comment string, known registry) {
	_, line, _ := strings.Cut(comment, "$ sweeplint")
	line, _, _ = strings.Cut(line, "\n")
	pr := &c.request.PullRequest
	flags := flag.NewFlagSet("fixture", flag.ContinueOnError)
	flags.IntVar(&pr.Number, "pr", 0, "")
	flags.BoolVar(&pr.Staged, "staged", false, "")
	flags.BoolVar(&pr.Landed, "landed", false, "")
	flags.BoolVar(&pr.Draft, "draft", false, "as a GitHub event would say")
	flags.BoolVar(&pr.Fork, "fork", false, "as a GitHub event would say")
	flags.StringVar(&pr.Repository, "repository", "", "as GITHUB_REPOSITORY would say")
	flags.BoolVar(&c.request.All, "all", false, "")
	flags.BoolVar(&c.noBase, "no-base", false, "with --all, as where no base can be found")
	flags.BoolFunc("online", "", func(string) error {
		c.request.Resolver = known
		return nil
	})
	flags.Func("labels", "", func(list string) error {
		pr.Labels = append([]string{}, strings.FieldsFunc(list, func(r rune) bool { return r == ',' || r == '\'' })...)
		return nil
	})
	if err := flags.Parse(strings.Fields(line)); err != nil {
		c.t.Fatal(err)
	}
}

func (c *testCase) lint(texts map[string]string) *driver.Result {
	files := filetree.Overlay{Under: filetree.Memory(c.head), Texts: texts}
	cfg, err := config.Parse(config.Path, c.head[config.Path], c.request.Rules, files)
	if err != nil {
		c.t.Fatal(err)
	}
	loader := func(files sweep.Files) func(string) (*sweep.Snapshot, error) {
		return func(root string) (*sweep.Snapshot, error) {
			layout := cfg.Layout
			layout.Root = root
			return sweep.Load(files, layout, nil)
		}
	}
	base, head, err := sweep.LoadSides(loader(filetree.Memory(c.base)), loader(files))
	if err != nil {
		c.t.Fatal(err)
	}
	request := c.request
	request.Settings = cfg.Settings
	request.Head = head
	if !c.noBase {
		request.Change = diff.Compare(base, head, nil)
	}
	result, err := driver.Run(c.t.Context(), request)
	if err != nil {
		c.t.Fatal(err)
	}
	return result
}

// settle applies a result's fixes until none is left.
func (c *testCase) settle(result *driver.Result) fix.Outcome {
	relint := func(texts map[string]string) (*driver.Result, error) { return c.lint(texts), nil }
	isReadOnly := func(string) bool { return false }
	outcome, err := fix.Settle(result, relint, isReadOnly)
	if err != nil {
		c.t.Fatal(err)
	}
	return outcome
}

// savedOnWindows returns a copy of the test case with a byte order mark and CRLF in every file.
// It returns false if a file already has either.
func (c *testCase) savedOnWindows() (*testCase, bool) {
	windows := *c
	windows.base = maps.Clone(c.base)
	windows.head = maps.Clone(c.head)
	for _, side := range []map[string]string{windows.base, windows.head} {
		for name, text := range side {
			if strings.Contains(text, "\r") || strings.Contains(text, yamldoc.BOM) {
				return nil, false
			}
			side[name] = yamldoc.BOM + text
			if path.Ext(name) != ".sh" { // shell scripts keep LF, since CRLF in a script is a fault
				side[name] = strings.ReplaceAll(side[name], "\n", "\r\n")
			}
		}
	}
	return &windows, true
}
