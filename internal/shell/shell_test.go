package shell

import (
	"strings"
	"testing"
)

var faultCases = map[string]string{
	"serve \\\n  --tp 8\n":                     "",
	"cat <<EOF\n--flag \\ \nEOF\n":             "",
	"echo 'a \\ \n--b'\n":                      "",
	"case $1 in\n--tp) shift;;\nesac\n":        "",
	"\ufeffserve \\\n  --tp 8\n":               "",
	"serve \\\r\n  --tp 8\r\n":                 "CRLF",
	"if a; then\n  b # was \\\nfi\n":           "",
	"serve 'a\n #b' \\\n  --tp 8\n":            "",
	"serve \\\n  --a \\\n  # --b \\\nwait\n":   "",
	"A=(a \\\n  # b \\\n  c)\n":                "",
	"serve \\\n  # --a \\\n  --tp 8\n":         "--tp is run as a command",
	"serve \\\n  # --a \\\n  \"${MORE[@]}\"\n": "this comment ends",
	"serve \\\n# --a \\\n> log\n":              "this comment ends",
	"A=1 \\\n# B=2 \\\nserve\n":                "this comment ends",
	"serve \\ \n  --tp 8\n":                    "followed by a space",
	"serve\n  --tp 8\n":                        "--tp is run as a command",
	"serve \\\n  # why\n  --tp 8\n":            "--tp is run as a command",
	"serve \\\n  # --a > log 2>&1 &\n\nwait\n": "takes the & with it",
	"serve \\\n  # --a \\\n  # --b &":          "takes the & with it",
	"serve \\\n  # --a &\n  --b &\n":           "--b is run as a command",
	"serve \\\n  # --a &&\nwait\n":             "",
	"if true; then\n  serve\n":                 "does not parse",
	"echo \"open\n":                            "does not parse",
	"cat <<EOF\ntext\n  EOF\nserve --tp 8\n":   "never closed",
}

func TestFaults(t *testing.T) {
	for text, want := range faultCases {
		script := Parse(text)
		isExpected := len(script.Faults) == 0
		if want != "" {
			isExpected = len(script.Faults) == 1 && strings.Contains(script.Faults[0].Message, want)
		}
		if !isExpected || script.Unread != "" {
			t.Errorf("%q: got %+v, want %q", text, script, want)
		}
	}
}

func TestDeepNestingIsLeftUnread(t *testing.T) {
	for _, level := range []string{"$(", "a|", "a&&", "if a; then ", "time "} {
		if script := Parse(strings.Repeat(level, 100_000) + "b"); script.Unread == "" {
			t.Errorf("%q: got %+v", level, script.Faults)
		}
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

func TestBytesThatAreNotUTF8AreRead(t *testing.T) {
	const latin1 = "# caf\xe9\necho \"\xe9\"\nserve \\\n\n  --tp 8\n"
	script := Parse(latin1)
	if len(script.Faults) != 1 || latin1[script.Faults[0].Start:script.Faults[0].End] != "--tp" {
		t.Errorf("got %+v", script)
	}
	if !SameCommands(latin1, strings.Replace(latin1, "caf\xe9", "caf\xc3\xa9", 1)) {
		t.Error("saving a comment in another encoding counts as an edit")
	}
	if SameCommands(latin1, strings.Replace(latin1, "\"\xe9", "\"\xe8", 1)) {
		t.Error("an edit of such a byte in a command is missed")
	}
}

// FuzzParse checks that every fault lies within the script's text, so that a finding can point at the fault.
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

func TestTextIsNoComment(t *testing.T) {
	scripts := []string{
		"cat <<'END'\n# A\n\nEND\n", "echo '\n# A\n\n'\n", "M=([1:2:1]=1)\ncat <<END\n# A\n\nEND\n", "def f():\n  '''\n# A\n\n'''\n",
	}
	for _, script := range scripts {
		if SameCommands(script, strings.Replace(script, "# A", "# B", 1)) || SameCommands(script, strings.Replace(script, "\n\n", "\n", 1)) {
			t.Errorf("an edit of the text in %q is missed", script)
		}
		if !SameCommands(script, "# why\n\n"+script) {
			t.Errorf("a comment above %q counts as an edit", script)
		}
	}
}
