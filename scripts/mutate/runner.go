package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// testBinary ends as go test's own do, since a TestMain may tell by that whether it runs the tests or a command.
const testBinary = "mutated.test"

// A runner builds and runs test binaries in a temporary folder.
type runner struct{ dir string }

func (r runner) path(name string) string { return filepath.Join(r.dir, name) }

// survivors returns the mutants that pass the tests of all packages.
func (r runner) survivors(mutants []*mutant, packages []goPackage) ([]*mutant, error) {
	for _, p := range packages {
		if len(mutants) == 0 || len(p.TestGoFiles)+len(p.XTestGoFiles) == 0 {
			continue
		}
		log.Printf("%s: %d mutants left", p.ImportPath, len(mutants))
		if out, err := exec.Command("go", "test", "-c", "-vet=off", "-overlay", r.path("overlay.json"), "-o", r.path(testBinary), p.ImportPath).CombinedOutput(); err != nil {
			return nil, fmt.Errorf("building the tests of %s: %w\n%s", p.ImportPath, err, out)
		}
		base, err := r.runUnmutated(p)
		if err != nil {
			return nil, err
		}
		var left []*mutant
		for _, m := range mutants {
			if slices.Contains(base.executed, strconv.Itoa(m.id)) {
				m.executed = true
				if err := r.activate(m.id); err != nil {
					return nil, err
				}
				// A mutant that loops for ever is caught too.
				if _, err := r.test(p, 10*time.Second+5*base.took, "-test.failfast", "-test.skip", base.failing); err != nil {
					continue
				}
			}
			left = append(left, m)
		}
		mutants = left
	}
	return mutants, nil
}

// A baseline is how a package's tests run without any mutant.
type baseline struct {
	took     time.Duration
	executed []string // the mutants' ids
	failing  string   // a pattern for the tests that fail already, and so prove nothing
}

var failedTest = regexp.MustCompile(`(?m)^--- FAIL: (\w+)`)

func (r runner) runUnmutated(p goPackage) (b baseline, err error) {
	if err := r.activate(0); err != nil {
		return b, err
	}
	if err := os.WriteFile(r.path("executed"), nil, 0o600); err != nil {
		return b, err
	}
	start := time.Now()
	out, err := r.test(p, time.Hour)
	b.took = time.Since(start)
	if err != nil {
		var names []string
		for _, match := range failedTest.FindAllStringSubmatch(out, -1) {
			names = append(names, match[1])
		}
		b.failing = "^(" + strings.Join(names, "|") + ")$"
		if _, err := r.test(p, time.Hour, "-test.skip", b.failing); err != nil {
			return b, fmt.Errorf("the tests of %s fail without a mutant: %w\n%s", p.ImportPath, err, out)
		}
		log.Printf("%s: leaving out what fails without a mutant: %s", p.ImportPath, strings.Join(names, ", "))
	}
	executed, err := os.ReadFile(r.path("executed"))
	b.executed = strings.Fields(string(executed))
	return b, err
}

func (r runner) activate(id int) error {
	return os.WriteFile(r.path("active"), []byte(strconv.Itoa(id)), 0o600)
}

// test runs the binary under a limit on its data, in KiB, since a mutant may allocate without end.
func (r runner) test(p goPackage, limit time.Duration, flags ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	command := exec.CommandContext(ctx, "sh", append([]string{"-c", `ulimit -d 3000000; exec "$0" "$@"`, r.path(testBinary)}, flags...)...)
	command.Dir, command.WaitDelay = p.Dir, time.Second
	// A property test that catches a mutant must leave no file among the sources.
	command.Env = append(os.Environ(), "RAPID_NOFAILFILE=true")
	out, err := command.CombinedOutput()
	return string(out), err
}
