package enginesource_test

import "testing"

const vllmArguments = "vllm/engine/arg_utils.py"

func TestVLLMMakesAFlagFromTheTypeOfAField(t *testing.T) {
	checkReadings(t, func(annotation string) string {
		source := "table = get_kwargs(C)\np.add_argument('--a', **table['a'])\nclass Empty: pass\nclass C:\n a: " + annotation
		return flagsText(readSmall(t, "vllm", vllmArguments, source).Flags)
	}, []reading{
		{"a literal", "Literal['x']", "--a [x]"},
		{"an optional literal", "Optional[Literal['x']]", "--a [x None]"},
		{"a literal beside a class of PyTorch", "Literal['x'] | torch.dtype", "--a [x]"},
		{"a literal beside any text", "Literal['x'] | str", "--a"},
		{"a literal beside an unknown type", "Literal['x'] | Other", "--a"},
		{"nothing but None", "None", "--a"},
		{"an optional dictionary", "dict[str, int] | None", "--a json"},
		{"a dictionary or a string", "dict[str, int] | str", "--a"},
		{"a class without fields", "Empty", "--a"},
	})
}

func TestKeywordsThatVLLMLaysOverAField(t *testing.T) {
	checkReadings(t, func(source string) string {
		const config = "class C:\n a: Literal['x'] = 1\n on: bool\ntable = get_kwargs(C)\n"
		return flagsText(readSmall(t, "vllm", vllmArguments, config+source).Flags)
	}, []reading{
		{"in the call", "p.add_argument('--a', **table['a'], default=2)", "--a [x] default=2"},
		{"in a dictionary", "p.add_argument('--a', **{**table['a'], 'default': 2})", "--a [x] default=2"},
		{"in the table", "table['a']['default'] = 2\np.add_argument('--a', **table['a'])", "--a [x] default=2"},
		{"in the table, for another field", "table['on']['default'] = 2\np.add_argument('--a', **table['a'])", "--a [x] default=1"},
		{"behind a name", "k = table['a']\nk['choices'] = ['y']\np.add_argument('--a', **k)", "--a [y] default=1"},
		{"several keys", "table['a']['default'] = 2\ntable['a']['help'] = 'Help'\np.add_argument('--a', **table['a'])", "--a [x] default=2 <Help>"},
		{"the outermost wins", "table['a']['default'] = 2\nk = table['a']\nk['default'] = 3\np.add_argument('--a', **{**k, 'default': 4})", "--a [x] default=4"},
		{"added choices are not all of them", "table['a']['choices'] += ['y']\np.add_argument('--a', **table['a'])", "--a default=1"},
		{"a deleted keyword", "del table['a']['choices']\np.add_argument('--a', **table['a'])", "--a default=1"},
		{"a method that changes the keywords", "table['a'].pop('choices')\np.add_argument('--a', **table['a'])", "--a default=1 takes=?"},
		{"such a method behind a name", "k = table['a']\nk.update(choices=more)\np.add_argument('--a', **k)", "--a default=1 takes=?"},
		{"a line that is cut short", "table['a']['help'] =\np.add_argument('--a', **table['a'])", "--a [x] default=1"},
		{"an action in place of the negation", "p.add_argument('--on', **table['on'], action='store_true')", "--on default=False takes=none"},
		{"several layers", "k = {**table['a']}\nj = {**k}\np.add_argument('--a', **{**j})", "--a [x] default=1"},
		{"an unknown field may be a switch", "p.add_argument('--b', **table['b'])", "--b,--no-b takes=?"},
		{"a circle of names", "k = {**k}\np.add_argument('--b', **k)", "--b,--no-b takes=?"},
		{"a positional argument", "p.add_argument('a', **table['a'])", ""},
	})
}

func TestOnlyTheServersParserIsVLLMsFrontEnd(t *testing.T) {
	const parser = " --\ndef make_arg_parser(p):\n p.add_argument('--a')\n"
	checkReadings(t, func(source string) string { return flagsText(readSmall(t, "vllm", vllmArguments, source).Flags) }, []reading{
		{"cli_args.py", "-- vllm/entrypoints/web/cli_args.py" + parser, "--a frontend"},
		{"the serve command", "-- vllm/entrypoints/cli/serve.py" + parser, "--a frontend"},
		{"a cli_args.py without the server's parser", "-- vllm/entrypoints/bench/cli_args.py --\np.add_argument('--a')", ""},
		{"another command", "-- vllm/entrypoints/batch.py" + parser, ""},
		{"the file that has FrontendArgs", "-- vllm/entrypoints/web.py --\nclass FrontendArgs:\n b: int\nfrontend_kwargs['b']['nargs'] = '+'\np.add_argument('--a')", "--a frontend; --b takes=many frontend"},
		{"a flag that the engine has too", "p.add_argument('--a')\n-- vllm/entrypoints/cli/serve.py" + parser, "--a takes=?"},
		{"a flag that the front end has twice", "-- vllm/entrypoints/cli/serve.py" + parser + " p.add_argument('--a')", "--a takes=? frontend"},
	})
}

func TestVLLMRefusesUnknownKeysByItsDecorator(t *testing.T) {
	const forbids = "\n-- vllm/config/utils.py --\ndef config(c):\n ConfigDict(extra='forbid')\n ConfigDict()"
	checkReadings(t, func(source string) string {
		const flag = "table = get_kwargs(C)\np.add_argument('--a', **table['a'])\nclass C:\n a: Inner\n"
		return closedSections(readSmall(t, "vllm", vllmArguments, flag+source))
	}, []reading{
		{"it forbids them", "@config\nclass Inner:\n x: int" + forbids, "Inner"},
		{"the class has another decorator", "@dataclass\nclass Inner:\n x: int" + forbids, ""},
		{"the class overrules it", "@config(extra='allow')\nclass Inner:\n x: int" + forbids, ""},
		{"only a base has it", "class Inner(Base): pass\n@config\nclass Base:\n x: int" + forbids, ""},
		{"it does not say", "@config\nclass Inner:\n x: int\n-- vllm/config/utils.py --\ndef config(c):\n ConfigDict()", ""},
		{"something else forbids them", "@config\nclass Inner:\n x: int\n-- vllm/config/utils.py --\ndef config(c):\n f(extra='forbid')\ndef other():\n ConfigDict(extra='forbid')", ""},
	})
}
