package enginesource_test

import (
	"maps"
	"testing"
)

func TestAnnotatedFields(t *testing.T) {
	checkReadings(t, func(field string) string { return sglangFlags(t)("class Args:\n " + field) }, []reading{
		{"help as a string", "a_b: Annotated[int, 'Help'] = 1", "--a-b default=1 <Help>"},
		{"empty help", "a: A[int, '']", "--a"},
		{"help that is filled in", "a: A[int, f'Up to {n}']", "--a <Up to {n}>"},
		{"help by position", "a: A[int, NS(), Arg('Help')]", "--a <Help>"},
		{"no help and no Arg", "a: A[int, NS()]", ""},
		{"a quoted type is no help", "a: A['int']", ""},
		{"a quoted type with help", "a: A['bool | None', 'Help']", "--a <Help> takes=none"},
		{"empty brackets", "a: A[]", ""},
		{"another generic type", "a: Literal[1, 'x']", ""},
		{"a positional argument", "a: A[int, Arg(cli_name='a')]", ""},
		{"a bool or a string takes a value", "a: A[bool | str, Arg()]", "--a"},
		{"a list with a parser takes one value", "a: A[list[int], Arg(type_parser=parse)]", "--a"},
		{"a parser for JSON", "a: A[dict, Arg(type_parser=json.loads)]", "--a json"},
		{"the action's keywords", "a: A[int, Arg(action=Deprecated, action_kwargs={'new_flag': '--b'})]", "--a deprecated takes=? use=--b"},
	})
}

func TestFlagsThatSGLangServeComparesByHand(t *testing.T) {
	checkReadings(t, func(source string) string {
		return sglangFlags(t)("p.add_argument('--known', '--alias')\n-- python/sglang/cli/serve.py --\n" + source)
	}, []reading{
		{"a new flag", "if word == '--a' and more:", "--a frontend; --known,--alias"},
		{"a flag of the engine", "if word == '--alias':", "--known,--alias"},
		{"a word that is no flag", "if word == 'a':", "--known,--alias"},
		{"an unfinished line", "word ==", "--known,--alias"},
	})
}

func TestRetiredSGLangVariables(t *testing.T) {
	checkReadings(t, func(source string) string {
		return variablesText(readSmall(t, "sglang", "python/sglang/srt/environ.py", source))
	}, []reading{
		{"still read elsewhere", "warn_deprecated_env('SGL_A')\ngetenv('SGL_A')", "SGL_A deprecated"},
		{"advice is no successor", "warn_deprecated_env('SGL_A', 'Use a flag')", "SGL_A no-effect"},
		{"renamed", "warn_deprecated_env('SGL_A', 'SGL_B')", "SGL_A deprecated use=SGL_B alias; SGL_B"},
		{"both names disable", "warn_deprecated_env('SGL_DISABLE_A', 'SGL_DISABLE_B')", "SGL_DISABLE_A deprecated use=SGL_DISABLE_B alias; SGL_DISABLE_B"},
		{"only the new name disables", "warn_deprecated_env('SGL_A', 'SGL_DISABLE_A')", "SGL_A deprecated use=SGL_DISABLE_A; SGL_DISABLE_A"},
		{"a name without the engine's prefix", "warn_deprecated_env('OTHER', 'SGL_B')", "SGL_B"},
	})
}

func TestOnlyAPrefixOfVariablesIsRenamed(t *testing.T) {
	v := readSmall(t, "sglang", "python/sglang/srt/environ.py", "a.replace('SGL_', 'SGLANG_')\na.replace('-', '_')\na.startswith('SGLANG_')")
	if want := map[string]string{"SGL_": "SGLANG_"}; !maps.Equal(v.RenamedPrefixes, want) {
		t.Errorf("got %v, want %v", v.RenamedPrefixes, want)
	}
}
