package enginesource_test

import "testing"

func TestClickOptions(t *testing.T) {
	checkReadings(t, func(decorator string) string {
		return flagsText(readSmall(t, "trtllm", "tensorrt_llm/commands/serve.py", decorator+"\ndef serve(): pass").Flags)
	}, []reading{
		{"a pair of switches with spaces", "@click.option('--a / --no-a')", "--a,--no-a takes=none"},
		{"choices in one case", "@click.option('--a', type=click.Choice(['x']))", "--a [x]"},
		{"the status in a wrapped help", "@click.option('--a', help=tagged('Help', 'deprecated'))", "--a deprecated <Help>"},
		{"a decorator that is no option", "@example('--a')", ""},
		{"an option with a computed name", "@click.option(name)", ""},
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
