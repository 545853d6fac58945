package e2e_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/checks"
	"github.com/sweeplint/sweeplint/lint"
)

// layers lists the project's folders from the lowest layer to the highest. A package may import only its own layer and lower layers.
var layers = [][]string{
	{"internal/support"},
	{"internal/report"},
	{"yamldoc", "engine", "sweep/imageref"},
	{"internal/learn/python", "internal/learn/pyindex", "internal/learn/compiler", "internal/learn/enginesource", "internal/shell", "sweep/srt"},
	{"sweep"},
	{"sweep/diff", "engine/launch"},
	{"internal/changelog", "internal/bump/carry", "schema", "plan"},
	{"lint"},
	{"internal/bump/imagetext"},
	{"checks"},
	{"internal/driver", "internal/git", "internal/registry", "internal/learn/source"},
	{
		"internal/config", "internal/fix", "internal/setup", "internal/learn", "internal/bump",
		"internal/changelog/draft", "internal/changelog/merge", "internal/lsp/navigate",
	},
	{"internal/workspace"},
	{"internal/report/findings", "internal/report/review", "internal/report/manual", "lint/linttest"},
	{"internal/audit", "internal/bump/bumpreport", "internal/learn/learnreport"},
	{"internal/cli", "internal/lsp"},
	{".", "cmd"},
}

// layerOf returns the layer of the innermost listed folder that contains a package.
func layerOf(dir string) int {
	for ; dir != "."; dir = path.Dir(dir) {
		if i := slices.IndexFunc(layers, func(folders []string) bool { return slices.Contains(folders, dir) }); i >= 0 {
			return i
		}
	}
	return len(layers) - 1
}

func isRule(dir string) bool { return strings.HasPrefix(dir+"/", "checks/") }

// eachSource calls visit for each Go file of the project that is not a test.
func eachSource(t *testing.T, visit func(name string, file *ast.File)) {
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() == "testdata" || entry.Name() == "node_modules" {
			return fs.SkipDir
		}
		if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
			if err != nil {
				return err
			}
			visit(filepath.ToSlash(name), file)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestImportsPointDown(t *testing.T) {
	eachSource(t, func(name string, file *ast.File) {
		dir := path.Dir(name)
		for _, spec := range file.Imports {
			imported, isOurs := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "github.com/sweeplint/sweeplint/")
			switch {
			case !isOurs:
			case layerOf(imported) > layerOf(dir):
				t.Errorf("%s imports %s, which lies above it", name, imported)
			case isRule(imported) && !isRule(dir) && !strings.HasPrefix(dir, "cmd/"):
				t.Errorf("%s imports %s; what the core needs of a rule is a trait on lint.Rule", name, imported)
			}
		}
	})
}

func TestTheCoreNamesNoRule(t *testing.T) {
	// Rule names of one word, such as schema, are not searched for, because they are also ordinary English.
	names := slices.DeleteFunc(lint.Names(checks.All()), func(name string) bool { return !strings.Contains(name, "-") })
	// The rules pr-link and append-only are not searched for, because changelog fields have the same names.
	names = slices.DeleteFunc(names, func(name string) bool { return name == "pr-link" || name == "append-only" })
	eachSource(t, func(name string, file *ast.File) {
		if isRule(path.Dir(name)) || path.Dir(name) == "internal/setup" { // init writes a configuration, which names rules
			return
		}
		for node := range ast.Preorder(file) {
			if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
				text, _ := strconv.Unquote(literal.Value)
				for word := range strings.FieldsFuncSeq(text, endsRuleName) {
					if slices.Contains(names, word) {
						t.Errorf("%s names the rule %s", name, word)
					}
				}
			}
		}
	})
}

func endsRuleName(r rune) bool { return !strings.ContainsRune("abcdefghijklmnopqrstuvwxyz-", r) }
