//go:build unix

package e2e_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sweeplint/sweeplint/checks"
	"github.com/sweeplint/sweeplint/internal/cli"
)

const interruptedRecipes = 60

// manyRecipes returns a repository in which a bump of acme/serve:v1 writes every recipe, the master and the changelog.
func manyRecipes(t *testing.T) folder {
	f := committed(t, "testdata/flat/base")
	master := ""
	for i := range interruptedRecipes {
		f.write(fmt.Sprintf("%sr%02d.yaml", sharedRecipes, i), "model: {container: 'acme/serve:v1'}\n")
		master += fmt.Sprintf("c%d: {image: 'acme/serve:v1', multinode: true, scenarios: {agentic-coding: [{search-space: "+
			"[{conc-list: [4], worker: {additional-settings: [CONFIG_FILE=recipes/r%02[1]d.yaml]}}]}]}}\n", i)
	}
	f.write("configs/nvidia-master.yaml", master)
	f.git("add", ".")
	f.git("commit", "-qm", "recipes")
	return f
}

var bumpEveryConfig = []string{"bump", "*", "--to", "v2", "--base", "HEAD", "--fail-on", "never"}

// TestASignalLeavesAllFilesOrNone interrupts a bump at several moments. Either all files or no file must be written, and the exit status must say which.
func TestASignalLeavesAllFilesOrNone(t *testing.T) {
	f := manyRecipes(t)
	for moment, hasCome := range map[string]func() bool{
		"the first temporary file": func() bool {
			entries, _ := os.ReadDir(filepath.Join(f.dir, sharedRecipes))
			return len(entries) > interruptedRecipes
		},
		"the first replaced file": func() bool { return strings.Contains(f.read(sharedRecipes+"r00.yaml"), "v2") },
	} {
		f.git("checkout", "-q", ".")
		cmd := exec.Command("sweeplint", bumpEveryConfig...)
		cmd.Dir = f.dir
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		ended := make(chan int, 1)
		go func() {
			_ = cmd.Wait() // Wait's error only repeats the exit status
			ended <- cmd.ProcessState.ExitCode()
		}()
		for len(ended) == 0 && !hasCome() {
			time.Sleep(100 * time.Microsecond)
		}
		_ = cmd.Process.Signal(syscall.SIGTERM) // the process may have ended already
		status := <-ended
		want, known := map[int]int{0: interruptedRecipes + 2, cli.ExitTrouble: 0}[status]
		if changed := f.git("status", "--porcelain"); !known || strings.Count(changed, "\n") != want {
			t.Errorf("a signal at %s gives exit status %d and leaves:\n%s", moment, status, changed)
		}
	}
}

type closedPipe struct{}

func (closedPipe) Write([]byte) (int, error) { return 0, syscall.EPIPE }

func TestAFailureAfterWritingDoesNotClaimThatNothingWasWritten(t *testing.T) {
	f := manyRecipes(t)
	var stderr bytes.Buffer
	status := cli.Run(t.Context(), checks.All(), append([]string{"-C", f.dir}, bumpEveryConfig...), closedPipe{}, &stderr)
	if status != cli.ExitFindings || !strings.Contains(stderr.String(), "the files are written") {
		t.Errorf("exit status %d: %s", status, &stderr)
	}
}
