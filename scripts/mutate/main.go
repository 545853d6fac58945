// Command mutate measures how many one-line faults the tests catch.
//
//	go run ./scripts/mutate -n 50 -seed 1 ./sweep ./plan
//
// It draws a sample of mutants and compiles all of them into the test binaries at once, each behind a switch, so a mutant
// costs a test run and no build. The mutated package's tests run first. Only survivors meet the tests of the packages
// in -wider, and of those only the ones that execute the mutated code. No source file is changed.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
)

func main() {
	size := flag.Int("n", 50, "how many mutants to draw")
	seed := flag.Uint64("seed", 1, "the seed of the sample")
	wider := flag.String("wider", "./checks/... ./plan ./schema ./lint/... . ./...", "the `packages` whose tests survivors meet, in this order, so the quickest first; empty for none")
	var match regexp.Regexp
	flag.TextVar(&match, "match", regexp.MustCompile(""), "a `regexp` for the places to mutate, such as 'row|carry.go:8'")
	flag.Parse()
	log.SetFlags(0)
	if err := run(flag.Args(), strings.Fields(*wider), &match, *size, *seed); err != nil {
		log.Fatal(err)
	}
}

func run(patterns, wider []string, match *regexp.Regexp, size int, seed uint64) error {
	if len(patterns) == 0 || size < 1 {
		return errors.New("usage: mutate [-n SIZE] [-seed N] [-match REGEXP] [-wider PACKAGES] PACKAGE [PACKAGE]")
	}
	targets, err := listPackages(patterns...)
	if err != nil {
		return err
	}
	all, err := findMutants(targets)
	if err != nil {
		return err
	}
	if all = slices.DeleteFunc(all, func(m *mutant) bool { return !match.MatchString(m.String()) }); len(all) == 0 {
		return errors.New("these packages have nothing to mutate")
	}
	order := rand.New(rand.NewPCG(seed, 0)).Perm(len(all))[:min(size, len(all))]
	slices.Sort(order)
	var sample []*mutant
	for i, index := range order {
		all[index].id = i + 1
		sample = append(sample, all[index])
	}
	dir, err := os.MkdirTemp("", "mutate")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	r := runner{dir}
	if err := r.writeOverlay(targets, sample); err != nil {
		return err
	}
	survivors, err := r.survivors(sample, targets)
	if err != nil {
		return err
	}
	own := len(sample) - len(survivors)
	if len(wider) > 0 {
		others, err := listPackages(wider...)
		if err != nil {
			return err
		}
		if survivors, err = r.survivors(survivors, dependents(others, targets)); err != nil {
			return err
		}
	}
	for _, m := range survivors {
		fmt.Println(m)
	}
	caught := len(sample) - len(survivors)
	fmt.Printf("caught %d of %d (%d%%), %d by the packages' own tests; seed %d, drawn from %d\n", caught, len(sample), 100*caught/len(sample), own, seed, len(all))
	return nil
}
