package e2e_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/sweeplint/sweeplint/checks"
	"github.com/sweeplint/sweeplint/internal/cli"
	"github.com/sweeplint/sweeplint/internal/report/findings"
)

// A folder is a directory in which a test reads and writes files and runs commands. sweeplint runs within the test's own process.
type folder struct {
	*testing.T
	dir string
}

func (f folder) command(program string, args ...string) string {
	f.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Dir = f.dir
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		f.Fatalf("%s %v: %v\n%s%s", program, args, err, out, &stderr)
	}
	return string(out)
}

func (f folder) git(args ...string) string {
	f.Helper()
	return f.command("git", args...)
}

func (f folder) read(name string) string {
	text, err := os.ReadFile(filepath.Join(f.dir, name))
	if err != nil {
		f.Fatal(err)
	}
	return string(text)
}

func (f folder) write(name, text string) {
	name = filepath.Join(f.dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
		f.Fatal(err)
	}
}

func (f folder) run(args ...string) (status int, stdout, stderr string) {
	var out, errs bytes.Buffer
	status = cli.Run(f.Context(), checks.All(), append([]string{"-C", f.dir}, args...), &out, &errs)
	return status, out.String(), errs.String()
}

func (f folder) check(args ...string) []findings.Finding {
	f.Helper()
	status, stdout, stderr := f.run(append(args, "--format", "json")...)
	var result struct{ Findings []findings.Finding }
	if err := json.Unmarshal([]byte(stdout), &result); err != nil || status == cli.ExitTrouble {
		f.Fatalf("sweeplint %v: %s", args, stderr)
	}
	return result.Findings
}
