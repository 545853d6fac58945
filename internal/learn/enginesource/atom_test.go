package enginesource_test

import "testing"

func TestATOMTakesUnderscoresOnlyWithItsFlexibleParser(t *testing.T) {
	// The smallest source's file is read after this one, and makes no parser.
	for parser, want := range map[string]bool{"FlexibleArgumentParser": true, "ArgumentParser": false} {
		if v := readSmall(t, "atom", "atom/entrypoints/openai.py", parser+"().add_argument('--a')"); v.Underscores != want {
			t.Errorf("%s: got %t", parser, v.Underscores)
		}
	}
}
