package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
)

// A goPackage is what go list says of a package.
type goPackage struct {
	ImportPath, Name, Dir, Export      string
	GoFiles, TestGoFiles, XTestGoFiles []string
	Deps, TestImports, XTestImports    []string
}

func listPackages(args ...string) (packages []goPackage, err error) {
	command := exec.Command("go", append([]string{"list", "-json"}, args...)...)
	command.Stderr = os.Stderr
	out, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go list: %w", err)
	}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p goPackage
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		packages = append(packages, p)
	}
	return packages, nil
}

// dependents returns the other packages that import a target.
func dependents(packages, targets []goPackage) []goPackage {
	return slices.DeleteFunc(packages, func(p goPackage) bool {
		imports := slices.Concat(p.Deps, p.TestImports, p.XTestImports)
		return slices.ContainsFunc(targets, func(t goPackage) bool { return t.ImportPath == p.ImportPath }) ||
			!slices.ContainsFunc(targets, func(t goPackage) bool { return slices.Contains(imports, t.ImportPath) })
	})
}
