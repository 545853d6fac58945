package enginesource_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/internal/learn/enginesource"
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
		{"further names", "add_argument(g, flag_name='--a', obsolete_flag='--b', aliases=['--c'])", "--a,--c,--b"},
		{"a helper that may make a switch", "add_toggle(g, flag_name='--a')", "--a,--no-a takes=?"},
		{"a name in a variable", "name = '--a'\np.add_argument(name)", "--a"},
		{"a subpackage", "-- components/dynamo/trtllm/sub/args.py --\np.add_argument('--a')", "--a"},
		{"a subpackage that is a command", "-- components/dynamo/trtllm/sub/__main__.py --\n-- components/dynamo/trtllm/sub/args.py --\np.add_argument('--a')", ""},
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

func TestAHelpersFlagHasItsType(t *testing.T) {
	flags := readSmall(t, "dynamo", dynamoArguments, "add_argument(g, flag_name='--a', arg_type=int)").Workers["trtllm"].Flags
	want := "a whole number"
	if got := flags[0].Type.String(); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAWorkersUnreadDefinitionsAreRecorded(t *testing.T) {
	const helpers = `
-- components/dynamo/common/helpers.py --
def add_argument(parser, flag_name, **more):
    parser.add_argument(*spellings(flag_name), **more)
def switch(parser, flag_name):
    add_argument(parser, flag_name=flag_name)
def add_shared(parser): pass
class SharedArgGroup: pass
`
	checkReadings(t, func(source string) string {
		v := readSmall(t, "dynamo", dynamoArguments, "ArgumentParser()\n"+source+helpers)
		return strings.Join(append(v.UnreadFlags, v.Workers["trtllm"].UnreadFlags...), " ")
	}, []reading{
		{"helpers pass a name on", "add_argument(g, flag_name='--a')\nswitch(g, flag_name='--b')", ""},
		{"a loop over a table", "{'flags': ['--a']}\np.add_argument(*entry['flags'])", ""},
		{"shared groups and the engine's flags", "SharedArgGroup().add_arguments(parser)\nadd_shared(parser)\nArgs.add_cli_args(parser)", ""},
		{"another worker's definition", "-- components/dynamo/vllm/args.py --\np.add_argument(name)", ""},
		{"a name with a known start", "add_argument(g, flag_name=f'--use-{name}')", "--use-"},
		{"a computed name", "p.add_argument(name)", "-"},
		{"a computed older name", "add_argument(g, flag_name='--a', obsolete_flag=old())", "-"},
		{"a helper that is called by position", "switch(g, '--a')", "-"},
		{"a table with a computed name", "{'flags': [name]}", "-"},
		{"a group from another package", "RouterArgGroup().add_arguments(parser)", "-"},
		{"a function from another package", "add_memory_args(engine_parser)", "-"},
	})
}

func TestDynamoPinsAnEngineOnlyAtOneExactVersion(t *testing.T) {
	checkReadings(t, func(project string) string {
		return fmt.Sprint(enginesource.PinnedEngines(project))
	}, []reading{
		{"extras and candidates", "  \"vllm[a,b]==1.2.3\",\n  \"tensorrt-llm==4.0rc1.post2\"", "map[trtllm:4.0rc1.post2 vllm:1.2.3]"},
		{"a comment and another package", "  # \"vllm==1.2.3\"\n  \"vllm-extra==1.2.3\"", "map[]"},
		{"a range and a patched build", "  \"sglang>=1.2\",\n  \"vllm==1.2.3+own\"", "map[]"},
		{"two versions", "  \"sglang==1.2\",\n  \"sglang==1.3\"", "map[]"},
	})
}
