package e2e_test

import (
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/learn/enginesource/sourcetest"
	"github.com/sweeplint/sweeplint/internal/registry/registrytest"
	"github.com/sweeplint/sweeplint/internal/report/schemas/schematest"
	"github.com/sweeplint/sweeplint/yamldoc"
)

const imagesPage = "docs/images.md"

// botRepository returns the demo repository, configured to contact only a registry on loopback and a made-up source of SGLang.
// The second result is the digest of the newest image in that registry.
func botRepository(t *testing.T) (folder, string) {
	registry := registrytest.Start(registrytest.Hub)
	t.Cleanup(registry.Close)
	_, oldErr := registry.PushBuilt("lmsysorg/sglang:v0.6.0", "2026-05-16", "CUDA_VERSION=12.9.1", "NCCL_VERSION=2.27.3")
	pushed, newErr := registry.PushBuilt("lmsysorg/sglang:v0.7.0", "2026-08-20", "CUDA_VERSION=13.0.1", "NCCL_VERSION=2.28.3")
	source := t.TempDir()
	err := errors.Join(oldErr, newErr,
		sourcetest.Release(source, "sglang", "v0.6.0"),
		sourcetest.Release(source, "sglang", "v0.7.0", "SGLANG_FAST = EnvBool(False)", "SGLANG_FAST = EnvBool(True)"),
	)
	if err != nil {
		t.Fatal(err)
	}
	for _, variable := range []string{"HOME", "XDG_CACHE_HOME", "DOCKER_CONFIG"} {
		t.Setenv(variable, t.TempDir())
	}
	f := committed(t, "testdata/demo/base")
	f.write(".sweeplint.yaml", "registries: {allow: [], mirrors: {docker.io: '"+registry.Address+"'}}\n"+
		"sources: {sglang: '"+source+"', vllm: off, trtllm: off, atom: off, dynamo: off, srt-slurm: off}\n")
	f.git("add", ".")
	f.git("commit", "-qm", "configure")
	return f, pushed.Digest
}

func TestBotCommands(t *testing.T) {
	blocks := regexp.MustCompile("(?ms)^```sh\n(.*?)^```$").FindAllStringSubmatch(folder{t, "."}.read("docs/checking.md"), -1)
	f, digest := botRepository(t)
	f.git("checkout", "-qb", "work")
	f.write(demoAgentic, strings.Replace(f.read(demoAgentic), "interval: 30", "interval: 50", 1))
	for _, block := range blocks {
		for line := range strings.Lines(block[1]) {
			name := strings.Fields(line)[1]
			if strings.HasPrefix(name, "-") {
				name = "check"
			}
			if err := schematest.Check(name, f.command("sh", "-c", line)); err != nil {
				t.Errorf("%s: %v", line, err)
			}
		}
	}
	log := f.read(demoChangelog)
	hasEntry := strings.Contains(log, "Stream less often") && strings.HasSuffix(log, "/pull/42\n")
	if !hasEntry || !strings.Contains(f.read(demoMaster), digest) {
		t.Errorf("the commands leave:\n%s", f.git("diff"))
	}
}

func TestImagesPageShowsARealReport(t *testing.T) {
	command, want := session(t, imagesPage)
	f, _ := botRepository(t)
	f.git("checkout", "-qb", "work")
	_, stdout, stderr := f.run(strings.Fields(command)...)
	commitID := regexp.MustCompile(`\b[0-9a-f]{7,40}\b`) // the test's commits have the time of the run in their IDs
	if commitID.ReplaceAllString(stdout, "") != commitID.ReplaceAllString(want, "") {
		t.Errorf("the page's command prints:\n%s%s", stdout, stderr)
	}
}

// fakeGH is a stand-in for GitHub's gh command. It saves a pull request's body in a file next to the script.
const fakeGH = `#!/bin/sh
case "$1 $2" in
"pr create") echo created >> "$0.log"; echo https://github.com/acme/bench/pull/77 ;;
esac
while [ "$1" != --body-file ]; do shift; done
cp "$2" "$0.body"
`

func TestBotWorkflow(t *testing.T) {
	job := yamldoc.NewFile("bump.yml", fenced(t, imagesPage, "yaml"), nil).Whole().Value().Get("jobs", "bump")
	steps := job.Get("steps").Items()
	step := steps[slices.IndexFunc(steps, func(step yamldoc.Node) bool { return step.Get("name").Text() == "Bump" })]
	origin, digest := botRepository(t)
	tools := folder{t, t.TempDir()}
	tools.write("gh", fakeGH)
	tools.command("chmod", "+x", "gh")
	tools.write("event.json", `{"schedule": "17 5 * * 1"}`)
	for name, value := range job.Get("env").Fields() {
		t.Setenv(name.Text(), value.Text())
	}
	for name, value := range map[string]string{
		"PATH": tools.dir + string(os.PathListSeparator) + os.Getenv("PATH"), "RUNNER_TEMP": tools.dir, "GITHUB_ACTIONS": "true", "GITHUB_REF_NAME": "main",
		"GITHUB_EVENT_NAME": "schedule", "GITHUB_EVENT_PATH": filepath.Join(tools.dir, "event.json"), "GITHUB_REPOSITORY": "acme/bench",
	} {
		t.Setenv(name, value)
	}
	run := func() {
		runner := folder{t, t.TempDir()}
		runner.git("clone", "-q", origin.dir, ".")
		runner.command("bash", "-ec", step.Get("run").Text())
	}

	run()
	branch := strings.TrimSpace(origin.git("branch", "--list", "bump/*"))
	if body := tools.read("gh.body"); !strings.Contains(body, digest) || !strings.Contains(body, "Apply the label") || strings.Contains(body, "XXX") {
		t.Errorf("the body is:\n%s", body)
	}
	if diff := origin.git("diff", "main", branch); !strings.Contains(diff, "v0.7.0@"+digest) || !strings.Contains(diff, "/pull/77\n") {
		t.Errorf("the branch holds:\n%s", diff)
	}
	origin.write("README.md", "Other work.\n")
	origin.git("add", ".")
	origin.git("commit", "-qm", "other work")
	run()
	origin.git("merge", "-q", branch)
	origin.git("branch", "-d", branch)
	run()
	if log := tools.read("gh.log"); log != "created\n" {
		t.Errorf("one release gives these pull requests:\n%s", log)
	}
}
