package enginesource_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/engine"
)

const trtllmServe = "tensorrt_llm/commands/serve.py"

func TestClickOptions(t *testing.T) {
	checkReadings(t, func(decorator string) string {
		return flagsText(readSmall(t, "trtllm", trtllmServe, decorator+"\ndef serve(): pass").Flags)
	}, []reading{
		{"a pair of switches with spaces", "@click.option('--a / --no-a')", "--a,--no-a takes=none"},
		{"choices in one case", "@click.option('--a', type=click.Choice(['x']))", "--a [x]"},
		{"the status in a wrapped help", "@click.option('--a', help=tagged('Help', 'deprecated'))", "--a deprecated <Help>"},
		{"a decorator that is no option", "@example('--a')", ""},
		{"an option with a computed name", "@click.option(name)", ""},
		{"a counter", "@click.option('-v', count=True)", "-v takes=none"},
		{"a switch that stores a value", "@click.option('--a', flag_value='x')", "--a takes=none"},
		{"an optional value", "@click.option('--a', is_flag=False, flag_value='x')", "--a takes=optional"},
		{"a class of its own", "@click.option('--a', cls=Greedy, type=click.Choice(['x']))", "--a takes=?"},
		{"keywords from elsewhere", "@click.option('--a', **common)", "--a takes=?"},
		{"choices with aliases", "class Pick(click.Choice): pass\n@click.option('--a', type=Pick(['x'], {'y': 'x'}))", "--a [x y]"},
		{"a subclass that may take anything", "class Pick(click.Choice): pass\n@click.option('--a', type=Pick(['x']))", "--a"},
		{"computed choices", "@click.option('--a', type=click.Choice(['x'] + names()))", "--a"},
	})
}

func TestClickRanges(t *testing.T) {
	checkReadings(t, func(object string) string {
		v := readSmall(t, "trtllm", trtllmServe, "MOST = 4\n@click.option('--a', type="+object+")\ndef serve(): pass")
		server := engine.Server{Engine: v}
		var refused []string
		for _, word := range []string{"0", "1", "1.5", "4", "5"} {
			if len(server.JudgeAll(engine.ParseCommand([]string{"--a=" + word}))[0]) > 0 {
				refused = append(refused, word)
			}
		}
		return strings.Join(refused, " ")
	}, []reading{
		{"by keyword", "click.IntRange(min=1, max=MOST)", "0 1.5 5"},
		{"by position, with an open end", "click.FloatRange(1, 4, max_open=True)", "0 4 5"},
		{"a limit that is not known", "click.IntRange(min=1, max=limit())", "0 1.5"},
		{"a range that clamps", "click.IntRange(1, 4, clamp=True)", "1.5"},
	})
}

func TestOptionsThatCannotBeSeenAreRecorded(t *testing.T) {
	const serve = "\ndef serve(): pass\n"
	const wrapper = "def my_option(*names: str, **more):\n "
	checkReadings(t, func(source string) string {
		return strings.Join(readSmall(t, "trtllm", trtllmServe, source).UnreadFlags, " ")
	}, []reading{
		{"click's own decorators", "@click.command('serve')\n@click.argument('model')\n@click.pass_context" + serve, ""},
		{"a command in a group", serve + "group.add_command(serve)\nGroup(commands={'serve': serve})", ""},
		{"a wrapper that passes its names on", wrapper + "return click.option(*names, **more)\n@my_option('--a')" + serve, ""},
		{"a wrapper that adds a name", wrapper + "return click.option(*names, other(names))\n@my_option('--a')" + serve, "-"},
		{"a wrapper that replaces its names", wrapper + "names = spell(names)\n return click.option(*names)\n@my_option('--a')" + serve, "-"},
		{"a computed name", "@click.option(name)" + serve, "-"},
		{"an option that names itself", "@click.version_option()" + serve, "-"},
		{"a decorator with a set of options", "@shared_options" + serve, "-"},
		{"a command that takes unknown options", "@click.command(context_settings=LAX)" + serve, "-"},
		{"a command of another class", "@click.command(cls=Lazy)" + serve, "-"},
		{"options that are appended", serve + "serve.params.append(extra)", "-"},
		{"a command that is wrapped", serve + "serve = wrapped", "-"},
		{"a command that is passed to a function", serve + "extend(serve)", "-"},
	})
}

func TestOnlyTheServersOwnCodeTakesKeysFromTheOptions(t *testing.T) {
	checkReadings(t, func(files string) string {
		v := readSmall(t, "trtllm", trtllmOptions, "class Options: pass\n"+files)
		return keysText(v.Sections[v.Config])
	}, []reading{
		{"the command", "-- " + trtllmServe + " --\noptions.pop('a')", "a"},
		{"a table of the command", "-- tensorrt_llm/commands/serve_table.py --\nOption(name='b', yaml_key='a')", "a"},
		{"another command", "-- tensorrt_llm/commands/build.py --\noptions.pop('a')", ""},
		{"another file's own mapping", "-- tensorrt_llm/llmapi/routing.py --\nrouter.pop('a')", ""},
	})
}

func TestKeysThatAValidatorRemovesAreAccepted(t *testing.T) {
	const class = "class Options(BaseModel, extra='forbid'):\n @model_validator(mode='before')\n def drop(cls, data):\n  "
	checkReadings(t, func(source string) string {
		v := readSmall(t, "trtllm", trtllmOptions, class+source)
		return fmt.Sprintf("%s closed=%t", keysText(v.Sections[v.Config]), v.Sections[v.Config].Closed)
	}, []reading{
		{"by name", "data.pop('a')\n  del data['b']", "a; b closed=true"},
		{"from a table", "for key in GONE:\n   CHECKS[key](data.pop(key))\nCHECKS = {'a': f, 'b': g}\nGONE = frozenset(CHECKS)", "a; b closed=true"},
		{"from a table that is not found", "for key in GONE:\n   data.pop(key)", " closed=false"},
		{"from a function", "for key in gone():\n   del data[key]", " closed=false"},
		{"a key that is only looked at", "data.get(key)", " closed=true"},
	})
}

// trtllmOptions is a file in which a class Options becomes the base of the smallest source's TorchLlmArgs.
const trtllmOptions = "tensorrt_llm/llmapi/options.py"

func TestKeysOfTheOptionsFile(t *testing.T) {
	checkReadings(t, func(body string) string {
		v := readSmall(t, "trtllm", trtllmOptions, "class Options:\n "+body)
		return keysText(v.Sections[v.Config])
	}, []reading{
		{"the description counts for more than the doc", "a: int = Field(description='One')\n 'Two'\n b: int\n 'Three'", "a <One>; b <Three>"},
		{"only a leading underscore hides a field", "_a: int\n b_: int", "b_"},
		{"aliases", "a: int = Field(alias='b', validation_alias='c')", "a,c,b"},
		{"deprecated by keyword", "a: int = Field(deprecated='Use b')", "a deprecated"},
		{"deprecated by its description", "a: int = Field(description='Deprecated.')", "a deprecated <Deprecated.>"},
		{"deprecated and without effect", "a: int = Field(description='Deprecated and ignored.')", "a no-effect <Deprecated and ignored.>"},
		{"a validator that removes keys from the value", "a: 'Options'\n @field_validator('a', mode='before')\n def f(cls, v):\n  v.pop('old')", "a"},
		{"an enum's values", "a: E\nclass E(StrEnum):\n ONE = 'one'\n TWO = 'two'", "a [one two]"},
		{"an enum behind a validator", "a: E\n @field_validator('a', mode='before')\n def f(cls, v):\n  return v.lower()\nclass E(StrEnum):\n ONE = 'one'", "a"},
		{"a class that holds itself", "a: Optional['Options']", "a section=Options"},
		{"a class from elsewhere that is strict", "a: C\n-- tensorrt_llm/other.py --\nclass C(StrictBaseModel):\n x: int", "a section=C"},
		{"any other class from elsewhere", "a: C\n-- tensorrt_llm/other.py --\nclass C:\n x: int", "a"},
		{"popped keys are added once", "a: int = Field(alias='b')\no.pop('b')\no.pop('c')\no.pop('c')\no.pop(name)\no.get('d')", "a,b; c"},
	})
}

func TestAUnionOfClassesHasTheKeysOfAll(t *testing.T) {
	checkReadings(t, func(classes string) string {
		return keysText(readSmall(t, "trtllm", trtllmOptions, "class Options:\n u: B | C\n"+classes).Sections["B | C"])
	}, []reading{
		{"of a key in both only the name holds", "class B:\n x: int = 1\n y: int = 2\nclass C:\n x: int = 3\n z: int = 4", "x; y default=2; z default=4"},
		{"choices are joined", "class B:\n x: Literal['b', 'any']\nclass C:\n x: Literal['c', 'any']", "x [b any c]"},
		{"choices beside any text", "class B:\n x: Literal['b']\nclass C:\n x: str", "x"},
		{"a class that both name", "class B:\n x: D\nclass C:\n x: D\nclass D:\n y: int", "x section=D"},
		{"a key from a common base holds in full", "class A:\n x: int = 1\nclass B(A): pass\nclass C(A): pass", "x default=1"},
	})
}

func TestPydanticRefusesUnknownKeysByTheNearestSetting(t *testing.T) {
	const strict = "\nclass Strict(BaseModel, extra='forbid'):\n pass"
	checkReadings(t, func(source string) string {
		return closedSections(readSmall(t, "trtllm", trtllmOptions, "class Options(Unknown):\n u: "+source+strict))
	}, []reading{
		{"no setting", "C\nclass C(BaseModel):\n x: int", ""},
		{"a keyword of a base", "C\nclass C(Strict, ABC):\n x: int", "C"},
		{"a dictionary", "C\nclass C:\n x: int\n model_config = {'extra': 'forbid'}", "C"},
		{"another dictionary", "C\nclass C:\n x: int\n other = {'extra': 'forbid'}", ""},
		{"a config that does not say", "C\nclass C(Strict):\n x: int\n model_config = ConfigDict(frozen=True)", "C"},
		{"a config that overrules the base", "C\nclass C(Strict):\n x: int\n model_config = ConfigDict(extra='ignore')", ""},
		{"an unread base may have more fields", "C\nclass C(Strict, Unknown):\n x: int", ""},
		{"a union with an open class", "B | C\nclass B:\n x: int\nclass C(Strict):\n y: int", ""},
	})
}
