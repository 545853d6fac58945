package sweeplint_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/checks"
	"github.com/sweeplint/sweeplint/internal/core/config"
	"github.com/sweeplint/sweeplint/internal/input/filetree"
	"github.com/sweeplint/sweeplint/internal/output/report"
)

// fenced returns a page's first code block in a language.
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

// writeExample writes the code blocks that a page introduces with a file's name.
func (f folder) writeExample(page string) {
	for _, block := range regexp.MustCompile("(?ms)^`([^`]+)`:\n\n```\\w+\n(.*?)^```$").FindAllStringSubmatch(folder{f.T, "."}.read(page), -1) {
		f.write(block[1], block[2])
	}
}

// committed returns a new repository with a copy of a folder on main.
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
	if (folder{t, "."}).read("docs/rules.md") != report.Manual(checks.All()) {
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
	if fenced(t, "docs/required-check.md", "yaml") != (folder{t, "."}).read("internal/edit/setup/templates/workflow.yml") {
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
	module, own := folder{t, t.TempDir()}, folder{t, project}
	module.writeExample("docs/go-rules.md")
	// With the project's own requirements, the module builds from what is downloaded already.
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
