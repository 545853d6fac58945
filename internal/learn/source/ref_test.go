package source

import (
	"strings"
	"testing"
)

func TestRefs(t *testing.T) {
	full := strings.Repeat("a", 40)
	longest := "v" + strings.Repeat("1", 127)
	for text, want := range map[string]string{
		"ABCDEF1": "commit abcdef1", full: "commit " + full, "v0": "tag v0", "v9.1-rc2": "tag v9.1-rc2", longest: "tag " + longest,
		"abcdef": "", full + "a": "commit " + full + "a", full + full: "", "abcXdef1": "", longest + "1": "", "v": "", "vx": "", "v-1": "", "w1": "", "HEAD": "",
		"v1..2": "", "v1.": "", "v1.lock": "", "v1/2": "", "v1^2": "", "-v1": "",
	} {
		ref, ok := ParseRef(text)
		got := ""
		if ok {
			got = ref.String()
		}
		if got != want {
			t.Errorf("%q gives %s, %t; want %q", text, ref, ok, want)
		}
		if (ref.FullID() != "") != (text == full) {
			t.Errorf("%q has the full ID %q", text, ref.FullID())
		}
	}
}
