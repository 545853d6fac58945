package enginesource_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"
)

// dynamoArguments belongs to the one worker of the smallest source.
const dynamoArguments = "components/dynamo/trtllm/args.py"

func TestDynamosOwnFlags(t *testing.T) {
	checkReadings(t, func(source string) string {
		return flagsText(readSmall(t, "dynamo", dynamoArguments, source).Workers["trtllm"].Flags)
	}, []reading{
		{"a file with only helpers", "add_negatable(g, flag_name='--a')", "--a,--no-a takes=none"},
		{"a function that adds nothing", "describe(flag_name='--a')", ""},
		{"a table", "add_argument\n{'flags': ['-a', '--a'], 'choices': ['x']}", "--a,-a [x]"},
		{"another worker's flag", "-- components/dynamo/vllm/args.py --\np.add_argument('--a')", ""},
	})
}

func TestWhatAWorkerDoesToTheEnginesFlags(t *testing.T) {
	checkReadings(t, func(source string) string {
		w := readSmall(t, "dynamo", dynamoArguments, "add_argument\n"+source).Workers["trtllm"]
		return fmt.Sprint(w.Abbreviations, w.Choices, w.Conflicts)
	}, []reading{
		{"its parser abbreviates", "ArgumentParser(allow_abbrev=True)", "true map[] []"},
		{"other calls say nothing", "other(a, b, 'c', allow_abbrev=False)", "true map[] []"},
		{"it adds choices twice", "if action.dest == 'a_b':\n action.choices = old + ['x']\nif action.dest == 'a_b':\n log()\n action.choices = old + ['y']", "true map[--a-b:[x y]] []"},
		{"the name ends the line", "if action.dest == 'a'\n action.choices = ['x']", "true map[--a:[x]] []"},
		{"it changes something else", "if action.dest == 'a':\n action.default = 'x'", "true map[] []"},
		{"it names no flag", "if action:\n action.choices = ['x']", "true map[] []"},
	})
}

func TestAWorkerNeedsThreeFlagsOfItsOwn(t *testing.T) {
	v := readSmall(t, "dynamo", "components/dynamo/common/args.py", fillerFlags(5)+
		"-- components/dynamo/vllm/a.py --\n"+fillerFlags(2)+
		"-- components/dynamo/sglang/a.py --\n"+fillerFlags(2)+
		"-- components/dynamo/sglang/b.py --\n"+fillerFlags(1))
	want := []string{"sglang", "trtllm"}
	if got := slices.Sorted(maps.Keys(v.Workers)); !slices.Equal(got, want) {
		t.Errorf("the workers are %v, want %v", got, want)
	}
}
