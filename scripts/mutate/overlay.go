package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// switchSource is added to each mutated package. It reads the active mutant from a file, since script tests clear the environment.
// While none is active, it logs the mutants whose code runs.
const switchSource = `package %s

import ("os"; "strconv"; "sync")

var mutantActive = func() int { text, _ := os.ReadFile(%q); id, _ := strconv.Atoi(string(text)); return id }()
var mutantsLogged sync.Map

func mutantOn(id int) bool {
	if mutantActive == 0 {
		if _, logged := mutantsLogged.LoadOrStore(id, true); !logged {
			if log, err := os.OpenFile(%q, os.O_APPEND|os.O_WRONLY, 0); err == nil {
				log.WriteString(strconv.Itoa(id) + "\n")
				log.Close()
			}
		}
	}
	return id == mutantActive
}

func mutantOne(id int) int { if mutantOn(id) { return 1 }; return 0 }

func mutantLogic(and, left bool, right func() bool) bool { if and { return left && right() }; return left || right() }
`

// writeOverlay writes the mutated sources, and the file by which go test -overlay finds them.
func (r runner) writeOverlay(targets []goPackage, sample []*mutant) error {
	texts, edits := map[string]string{}, map[string][]edit{}
	for _, target := range targets {
		texts[filepath.Join(target.Dir, "mutantswitch.go")] = fmt.Sprintf(switchSource, target.Name, r.path("active"), r.path("executed"))
	}
	for _, m := range sample {
		for _, e := range m.edits {
			e.text = strings.ReplaceAll(e.text, "#", strconv.Itoa(m.id))
			edits[m.at.Filename] = append(edits[m.at.Filename], e)
		}
	}
	for name, list := range edits {
		source, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		texts[name] = apply(string(source), list)
	}
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for name, text := range texts {
		overlay.Replace[name] = r.path(fmt.Sprintf("%d.go", len(overlay.Replace)))
		if err := os.WriteFile(overlay.Replace[name], []byte(text), 0o600); err != nil {
			return err
		}
	}
	encoded, err := json.Marshal(overlay)
	if err != nil {
		return err
	}
	return os.WriteFile(r.path("overlay.json"), encoded, 0o600)
}

// apply makes edits that are listed from the outermost code inwards.
func apply(source string, edits []edit) string {
	// At one offset, inner code closes first, then outer code opens first.
	rank := func(e edit) int {
		if e.opens {
			return 2*len(source) - e.width
		}
		return e.width
	}
	order := make([]int, len(edits))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int {
		a, b := edits[i], edits[j]
		if !a.opens {
			i, j = j, i
		}
		return cmp.Or(a.start-b.start, rank(a)-rank(b), i-j)
	})
	var out strings.Builder
	done := 0
	for _, i := range order {
		out.WriteString(source[done:edits[i].start] + edits[i].text)
		done = edits[i].end
	}
	return out.String() + source[done:]
}
