// Command sweeplint lints changes to benchmark configs and their changelog.
package main

import (
	"github.com/sweeplint/sweeplint"
	"github.com/sweeplint/sweeplint/checks"
)

func main() { sweeplint.Main(checks.All()...) }
