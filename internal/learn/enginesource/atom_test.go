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

const atomArguments = "atom/model_engine/arg_utils.py"

func TestATOMsChoicesMayBeInAnotherFile(t *testing.T) {
	v := readSmall(t, "atom", atomArguments, "p.add_argument('--a', choices=list(WAYS))\n-- atom/model_engine/balance.py --\nWAYS = ('x', 'y')")
	want := "--a [x y]"
	if got := flagsText(v.Flags); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestATOMsJSONFlagHasTheKeysOfItsDataclass(t *testing.T) {
	const flag = "p.add_argument('--plan', type=json.loads)\nall['plan'] = Plan.from_dict(all.pop('plan'))\n-- atom/config.py --\n"
	const class = "@dataclass\nclass Plan:\n size: int = 1\n def from_dict(cls, given):\n  "
	checkReadings(t, func(source string) string {
		v := readSmall(t, "atom", atomArguments, flag+source)
		plan, _ := v.Flag("--plan")
		return keysText(v.Sections[plan.Section])
	}, []reading{
		{"every key reaches the constructor", class + "given = given or {}\n  return cls(**given)", "size default=1"},
		{"unknown keys are left out", class + "given = known(given)\n  return cls(**given)", ""},
		{"a key is removed", class + "given.pop('old')\n  return cls(**given)", ""},
		{"the keys are picked", class + "return cls(size=given['n'])", ""},
		{"the class is not found", "", ""},
	})
}
