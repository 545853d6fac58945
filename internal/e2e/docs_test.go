package e2e_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/checks"
	"github.com/sweeplint/sweeplint/internal/config"
	"github.com/sweeplint/sweeplint/internal/git/filetree"
	"github.com/sweeplint/sweeplint/internal/report/manual"
	"github.com/sweeplint/sweeplint/internal/support/wildcard"
)

// fenced returns the first fenced code block of a language in a page of the manual.
func fenced(t *testing.T, page, language string) string {
	block := regexp.MustCompile("(?ms)^```" + language + "\n(.*?)^```$").FindStringSubmatch(folder{t, "."}.read(page))
	if block == nil {
		t.Fatalf("%s has no %s block", page, language)
	}
	return block[1]
}

// session returns the arguments and the output of the command in a page's console block.
func session(t *testing.T, page string) (command, output string) {
	command, output, _ = strings.Cut(strings.TrimPrefix(fenced(t, page, "console"), "$ sweeplint"), "\n")
	return command, output
}

// writeExample creates the files that a page of the manual shows, each as a file name followed by a code block.
func (f folder) writeExample(page string) {
	for _, block := range regexp.MustCompile("(?ms)^`([^`]+)`:\n\n```\\w+\n(.*?)^```$").FindAllStringSubmatch(folder{f.T, "."}.read(page), -1) {
		f.write(block[1], block[2])
	}
}

// committed returns a new git repository whose branch main has a copy of a folder.
func committed(t *testing.T, dir string) folder {
	f := folder{t, t.TempDir()}
	if err := os.CopyFS(f.dir, os.DirFS(dir)); err != nil {
		t.Fatal(err)
	}
	f.git("init", "-qb", "main")
	f.git("add", ".")
	f.git("commit", "-qm", "base")
	return f
}

func TestRulesPageIsCurrent(t *testing.T) {
	if (folder{t, "."}).read("docs/rules.md") != manual.Page(checks.All()) {
		t.Error("run: go run ./cmd/sweeplint rules --format markdown > docs/rules.md")
	}
	for _, rule := range checks.All() {
		if !strings.Contains(rule.Doc, "\nBad:\n") || !strings.Contains(rule.Doc, "\nGood:\n") {
			t.Errorf("%s lacks a bad or a good example", rule.Name)
		}
	}
}

func TestReadmeShowsRealOutput(t *testing.T) {
	command, _, _ := strings.Cut(strings.TrimPrefix(fenced(t, "README.md", "sh"), "go run ./cmd/sweeplint"), "\n")
	_, stdout, stderr := folder{t, "."}.run(strings.Fields(command)...)
	for part := range strings.SplitSeq(fenced(t, "README.md", "text"), "\n\n") {
		if !strings.Contains(stdout, part) {
			t.Errorf("the README shows:\n%s\nand its command prints:\n%s%s", part, stdout, stderr)
		}
	}
}

func TestPlanPageShowsRealOutput(t *testing.T) {
	command, want := session(t, "docs/plan.md")
	if _, stdout, stderr := (folder{t, "."}).run(strings.Fields(command)...); stdout != want {
		t.Errorf("the page's command prints:\n%s%s", stdout, stderr)
	}
}

func TestPagesShowWhatIsShipped(t *testing.T) {
	if fenced(t, "docs/required-check.md", "yaml") != (folder{t, "."}).read("internal/setup/templates/workflow.yml") {
		t.Error("the documented workflow is not the one that init writes")
	}
	files := filetree.Memory(map[string]string{"our-rules.json": "{}"})
	if _, err := config.Parse(config.Path, fenced(t, "docs/configuration.md", "yaml"), checks.All(), files); err != nil {
		t.Error(err)
	}
}

func TestHouseRuleExample(t *testing.T) {
	f := committed(t, "testdata/flat/base")
	f.writeExample("docs/configuration.md")
	command, want := session(t, "docs/configuration.md")
	if status, stdout, stderr := f.run(strings.Fields(command)...); status != 1 || !strings.HasPrefix(stdout, want) {
		t.Errorf("exit status %d:\n%s%s", status, stdout, stderr)
	}
}

func TestGoRuleExample(t *testing.T) {
	project, err := filepath.Abs(".")
	if err != nil {
		t.Fatal(err)
	}
	module := folder{t, t.TempDir()}
	own := folder{t, project}
	module.writeExample("docs/go-rules.md")
	// The example module uses the project's own requirements, so that it builds without downloading anything.
	requirements := strings.Replace(own.read("go.mod"), "github.com/sweeplint/sweeplint", "example.com/ourlint", 1)
	module.write("go.mod", requirements+"require github.com/sweeplint/sweeplint v0.0.0\nreplace github.com/sweeplint/sweeplint => "+strconv.Quote(project)+"\n")
	module.write("go.sum", own.read("go.sum"))
	t.Setenv("GOPROXY", "off")
	t.Setenv("GOWORK", "off")
	module.command("go", "test", ".")
	module.command("go", "build", "-o", "ourlint", ".")

	repo := committed(t, "testdata/flat/base")
	repo.write(config.Path, "overrides:\n  - match: {runner: h200}\n    rules: {concurrency-cap: {limit: 64}}\n")
	const master = "configs/nvidia-master.yaml"
	repo.write(master, strings.Replace(repo.read(master), "1024 }", "1024 } # sweeplint:ignore concurrency-cap it has more memory", 1))
	for _, c := range [][2]string{
		{"explain concurrency-cap", "`limit` (default `512`)"},
		{"--all --only concurrency-cap --format sarif --fail-on never", "our cluster serves at most 64"},
		{"--all --only concurrency-cap --fix", "fixed " + master + "; no findings left"},
		{"--all --only concurrency-cap", "1 waived"},
	} {
		if got := repo.command(filepath.Join(module.dir, "ourlint"), strings.Fields(c[0])...); !strings.Contains(got, c[1]) {
			t.Errorf("ourlint %s lacks %q:\n%s", c[0], c[1], got)
		}
	}
}

// TestFirstPullRequest makes the edits and runs the commands of docs/first-pr.md, in order. In the expected output, "..." matches any text.
func TestFirstPullRequest(t *testing.T) {
	f := committed(t, "testdata/demo/base")
	f.git("checkout", "-qb", "first")
	steps := regexp.MustCompile("(?ms)^```(diff|console)\n(.*?)\n(.*?)^```$").FindAllStringSubmatch(folder{t, "."}.read("docs/first-pr.md"), -1)
	for _, step := range steps {
		if step[1] == "diff" {
			side := func(marks string) string {
				return strings.TrimSuffix(regexp.MustCompile(`(?m)^(?:[`+marks+`](.*\n)|.*\n)`).ReplaceAllString(step[3], "$1"), "\n")
			}
			name := strings.Trim(step[2], "@ ")
			f.write(name, strings.Replace(f.read(name), side(" -"), side(" +"), 1))
			continue
		}
		var args []string
		for _, word := range regexp.MustCompile(`"[^"]*"|\S+`).FindAllString(strings.TrimPrefix(step[2], "$ sweeplint"), -1) {
			args = append(args, strings.Trim(word, `"`))
		}
		if _, stdout, stderr := f.run(args...); !wildcard.Match(strings.NewReplacer("...\n", "*", "...", "*").Replace(step[3]), stdout) {
			t.Fatalf("%s prints:\n%s%s", step[2], stdout, stderr)
		}
	}
	if status, stdout, _ := f.run("--pr", "42", "--fail-on", "warning"); len(steps) != 6 || status != 0 {
		t.Errorf("after %d steps the exit status is %d:\n%s", len(steps), status, stdout)
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("docs/*.md") // Glob fails only for a malformed pattern
	for _, page := range append(pages, "README.md") {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(folder{t, "."}.read(page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			_, err := os.Stat(target)
			isDead := err != nil
			if !isDead && link[2] != "" {
				isDead = !slices.Contains(anchors(folder{t, "."}.read(target)), link[2])
			}
			if isDead {
				t.Errorf("%s has the dead link %s", page, link[0])
			}
		}
	}
}

// anchors returns the names that GitHub gives a page's headings.
func anchors(text string) (names []string) {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)$`).FindAllStringSubmatch(text, -1) {
		names = append(names, strings.ReplaceAll(regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return names
}
