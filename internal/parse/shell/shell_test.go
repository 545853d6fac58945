package shell

import (
	"strings"
	"testing"
)

var faultCases = map[string]string{
	"serve \\\n  --tp 8\n":                   "",
	"cat <<EOF\n--flag \\ \nEOF\n":           "",
	"echo 'a \\ \n--b'\n":                    "",
	"case $1 in\n--tp) shift;;\nesac\n":      "",
	"\ufeffserve \\\r\n  --tp 8\r\n":         "",
	"serve \\ \n  --tp 8\n":                  "followed by a space",
	"serve\n  --tp 8\n":                      "--tp is run as a command",
	"serve \\\n  # why\n  --tp 8\n":          "--tp is run as a command",
	"if true; then\n  serve\n":               "does not parse",
	"echo \"open\n":                          "does not parse",
	"cat <<EOF\ntext\n  EOF\nserve --tp 8\n": "never closed",
}

func TestFaults(t *testing.T) {
	for text, want := range faultCases {
		script := Parse(text)
		if want == "" && len(script.Faults) > 0 || want != "" && (len(script.Faults) != 1 || !strings.Contains(script.Faults[0].Message, want)) || script.Unread != "" {
			t.Errorf("%q: got %+v, want %q", text, script, want)
		}
	}
}

func TestDeepNestingIsLeftUnread(t *testing.T) {
	if script := Parse(strings.Repeat("$(", 100_000)); script.Unread == "" {
		t.Errorf("got %+v", script.Faults)
	}
}

func TestSameCommands(t *testing.T) {
	const script = "#!/bin/bash\nserve \\\n  --tp 8\n"
	for other, want := range map[string]bool{
		"#!/bin/bash\n\n# why\nserve --tp 8 # so\n":      true,
		"#!/bin/bash\nserve \\\n  --tp 4\n":              false,
		"#!/bin/bash\nserve \\\n  # why\n  --tp 8\n":     false,
		"#!/bin/bash\n#SBATCH -N2\nserve \\\n  --tp 8\n": false,
	} {
		if SameCommands(script, other) != want {
			t.Errorf("%q: want %t", other, want)
		}
	}
}

// FuzzParse checks that every fault lies within the text, so that it can be marked.
func FuzzParse(f *testing.F) {
	for text := range faultCases {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, fault := range Parse(text).Faults {
			if fault.Start < 0 || fault.End < fault.Start || fault.End > len(text) {
				t.Errorf("%+v", fault)
			}
		}
	})
}
