package e2e_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/sweeplint/sweeplint"
	"github.com/sweeplint/sweeplint/checks"
	"github.com/sweeplint/sweeplint/internal/git/gittest"
	"github.com/sweeplint/sweeplint/internal/learn/enginesource/sourcetest"
	"github.com/sweeplint/sweeplint/internal/registry/registrytest"
	"github.com/sweeplint/sweeplint/internal/report/schemas/schematest"
	"github.com/sweeplint/sweeplint/lint"
)

func TestMain(m *testing.M) {
	if strings.HasSuffix(os.Args[0], ".test") {
		gittest.Isolate()
		if err := os.Chdir("../.."); err != nil {
			panic(err)
		}
	}
	faulty := &lint.Rule{Name: "faulty", Severity: lint.Error, Doc: "Panics.", Run: func(pass *lint.Pass) { lint.Change.Of(pass) }}
	testscript.Main(m, map[string]func(){
		"sweeplint":        func() { sweeplint.Main(checks.All()...) },
		"sweeplint-faulty": func() { sweeplint.Main(append(checks.All(), faulty)...) },
	})
}

// TestScripts runs the scripts in testdata/script, which use the sweeplint command as its users do. Each script is named for the behaviour that it tests.
func TestScripts(t *testing.T) {
	root, err := filepath.Abs(".")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, gittest.Settings...)
			env.Setenv("PROJECT", root)
			env.Setenv("FLAT", filepath.Join(root, "testdata/flat"))
			env.Setenv("MASTER", "configs/nvidia-master.yaml")
			env.Setenv("LOG", "perf-changelog.yaml")
			env.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(env.WorkDir))
			env.Setenv("GIT_ALLOW_PROTOCOL", "file")
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			env.Setenv("XDG_CACHE_HOME", filepath.Join(env.WorkDir, ".cache"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"repo": repo, "demo": demo, "faults": faults, "status": status, "replace": replace, "entry": entry, "rev": rev, "expand": expand,
			"registry": startRegistry, "push": push, "requests": requests, "conforms": schematest.Conforms, "release": release,
			"publish": publish,
		},
	})
}

// repo DIR makes a repository in the flat layout, without recipes, and checks out the branch work.
func repo(ts *testscript.TestScript, _ bool, args []string) {
	newRepository(ts, args[0], filepath.Join(ts.Getenv("FLAT"), "base"))
}

// demo DIR makes a repository from the README's demo, whose rows have recipes. It sets $MASTER, $LOG, $AGENTIC and $DISAGG to the files' paths.
func demo(ts *testscript.TestScript, _ bool, args []string) {
	newRepository(ts, args[0], filepath.Join(ts.Getenv("PROJECT"), "testdata/demo/base"))
	for name, path := range map[string]string{"MASTER": demoMaster, "LOG": demoChangelog, "AGENTIC": demoAgentic, "DISAGG": demoDisagg} {
		ts.Setenv(name, path)
	}
}

const (
	demoMaster    = "inferencex-e2e/configs/nvidia-master.yaml"
	demoChangelog = "inferencex-e2e/perf-changelog.yaml"
	demoAgentic   = "inferencex-e2e/benchmarks/single_node/srt-slurm-recipes/demo/sglang/h200-fp8/agentic.yaml"
	demoDisagg    = "inferencex-e2e/benchmarks/multi_node/srt-slurm-recipes/demo/vllm/b200-fp4/disagg.yaml"
)

func newRepository(ts *testscript.TestScript, dir, from string) {
	ts.Check(os.CopyFS(ts.MkAbs(dir), os.DirFS(from)))
	for _, command := range []string{"init -qb main", "add .", "commit -qm base", "checkout -qb work"} {
		ts.Check(ts.Exec("git", append([]string{"-C", dir}, strings.Fields(command)...)...))
	}
}

// faults copies the flat layout's faulty head into the current folder.
func faults(ts *testscript.TestScript, _ bool, _ []string) {
	for _, name := range []string{ts.Getenv("MASTER"), ts.Getenv("LOG")} {
		write(ts, name, ts.ReadFile(filepath.Join(ts.Getenv("FLAT"), "head", name)))
	}
}

func write(ts *testscript.TestScript, name, text string) {
	ts.Check(os.WriteFile(ts.MkAbs(name), []byte(text), 0o644))
}

// status N COMMAND... runs a command that must end with that exit status, and without a stack trace.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
		err = nil
	}
	ts.Check(err)
	if strconv.Itoa(got) != args[0] || strings.Contains(ts.ReadFile("stderr"), "goroutine ") {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// replace FILE OLD NEW replaces text in a file, and fails if OLD is not found. OLD and NEW may contain Go's string escapes.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	unescape := func(text string) string {
		plain, err := strconv.Unquote(`"` + strings.ReplaceAll(text, `"`, `\"`) + `"`)
		ts.Check(err)
		return plain
	}
	text := ts.ReadFile(args[0])
	old := unescape(args[1])
	if !strings.Contains(text, old) {
		ts.Fatalf("%s does not hold %q", args[0], old)
	}
	write(ts, args[0], strings.ReplaceAll(text, old, unescape(args[2])))
}

// entry NUMBER TEXT appends an entry for the H200 config to the changelog.
func entry(ts *testscript.TestScript, _ bool, args []string) {
	const form = "\n- config-keys:\n    - demo-fp8-h200-vllm\n  description:\n    - %q\n  pr-link: https://github.com/acme/bench/pull/%s\n"
	write(ts, ts.Getenv("LOG"), ts.ReadFile(ts.Getenv("LOG"))+fmt.Sprintf(form, args[1], args[0]))
}

// rev VARIABLE REVISION stores a commit's ID.
func rev(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec("git", "rev-parse", args[1]))
	ts.Setenv(args[0], strings.TrimSpace(ts.ReadFile("stdout")))
}

// expand FROM TO copies a file with its variables filled in.
func expand(ts *testscript.TestScript, _ bool, args []string) {
	write(ts, args[1], os.Expand(ts.ReadFile(args[0]), ts.Getenv))
}

// release DIR SOURCE TAG [OLD NEW]... commits and tags a made-up source of an engine, with some texts replaced.
func release(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(sourcetest.Release(ts.MkAbs(args[0]), args[1], args[2], args[3:]...))
}

var servers sync.Map // the running *registrytest.Server values, keyed by address

// startRegistry starts a test registry on loopback. It sets $MIRROR to the address, and $HUB and $NVCR to the --mirror flags for that address.
func startRegistry(ts *testscript.TestScript, _ bool, _ []string) {
	s := registrytest.Start(registrytest.Hub)
	ts.Defer(s.Close)
	servers.Store(s.Address, s)
	ts.Setenv("MIRROR", s.Address)
	ts.Setenv("HUB", "--mirror=docker.io="+s.Address)
	ts.Setenv("NVCR", "--mirror=nvcr.io="+s.Address)
}

func server(ts *testscript.TestScript) *registrytest.Server {
	s, _ := servers.Load(ts.Getenv("MIRROR"))
	return s.(*registrytest.Server)
}

// push VARIABLE IMAGE PLATFORM... stores a new build of an image in the test registry, and sets the variable to the image's digest.
func push(ts *testscript.TestScript, _ bool, args []string) {
	pushed, err := server(ts).Push(args[1], args[0], false, args[2:]...)
	ts.Check(err)
	ts.Setenv(args[0], pushed.Digest)
}

// publish VARIABLE IMAGE DATE NAME=VALUE... stores an image with a build date and variables, and sets the variable to the image's digest.
func publish(ts *testscript.TestScript, _ bool, args []string) {
	pushed, err := server(ts).PushBuilt(args[1], args[2], args[3:]...)
	ts.Check(err)
	ts.Setenv(args[0], pushed.Digest)
}

// requests METHOD PATH N checks that the test registry has received N requests with that method and path.
func requests(ts *testscript.TestScript, _ bool, args []string) {
	if got := server(ts).Count(args[0], args[1]); strconv.Itoa(got) != args[2] {
		ts.Fatalf("%d requests, want %s", got, args[2])
	}
}
