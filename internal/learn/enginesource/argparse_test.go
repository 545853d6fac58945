package enginesource_test

import "testing"

func TestArgumentsOfAddArgument(t *testing.T) {
	checkReadings(t, func(arguments string) string { return sglangFlags(t)("p.add_argument(" + arguments + ")") }, []reading{
		{"the first long name leads", `"-a", "-b-c", "--d", "--e-f", "-g-h"`, "--d,--e-f,-a,-b-c,-g-h"},
		{"long names keep their order", `"--a", "---b", "---c", "--d"`, "--a,---b,---c,--d"},
		{"a positional argument is no flag", `"model"`, ""},
		{"a computed name is no flag", `f"--{name}"`, ""},
		{"spread keywords may change the arity", `"--a", **more`, "--a takes=?"},
		{"help is put on one line", `"--a", help=" One\n  100%% "`, "--a <One 100%>"},
		{"a suppressed default is none", `"--a", default=argparse.SUPPRESS`, "--a"},

		{"nargs of ?", `"--a", nargs="?"`, "--a takes=optional"},
		{"nargs of 0", `"--a", nargs=0`, "--a takes=none"},
		{"nargs of +", `"--a", nargs="+"`, "--a takes=many"},
		{"nargs of 2", `"--a", nargs=2`, "--a takes=many"},
		{"nargs of None", `"--a", nargs=None`, "--a"},

		{"str keeps the choices", `"--a", type=str, choices=["x"]`, "--a [x]"},
		{"int keeps the choices", `"--a", type=int, choices=[1]`, "--a [1]"},
		{"a nullable str keeps the choices", `"--a", type=nullable_str, choices=["x"]`, "--a [x]"},
		{"an optional str keeps the choices", `"--a", type=optional(str), choices=["x"]`, "--a [x]"},
		{"JSON has no choices", `"--a", type=json.loads, choices=["x"]`, "--a json"},
		{"lower takes any case", `"--a", type=str.lower, choices=["x"]`, "--a [x] any-case"},
		{"upper takes any case", `"--a", type=str.upper, choices=["X"]`, "--a [X] any-case"},
		{"an unknown function may map any value to a choice", `"--a", type=parse, choices=["x"]`, "--a"},

		{"store takes a value", `"--a", action="store"`, "--a"},
		{"append takes a value", `"--a", action="append"`, "--a"},
		{"store_true is off by default", `"--a", action="store_true"`, "--a default=False takes=none"},
		{"store_true keeps a given default", `"--a", action="store_true", default=None`, "--a default=None takes=none"},
		{"count takes no value", `"--a", action="count"`, "--a takes=none"},
		{"an unknown action has an unknown arity", `"--a", action=Custom`, "--a takes=?"},
		{"each long name of a switch is negated", `"--a", "-a", "--b", action=BooleanOptionalAction, choices=["x"]`, "--a,--b,-a,--no-a,--no-b takes=none"},
		{"a negation is not added twice", `"--a", "--no-a", action=BooleanOptionalAction`, "--a,--no-a takes=none"},

		{"deprecated by keyword", `"--a", deprecated=True`, "--a deprecated"},
		{"not deprecated by keyword", `"--a", deprecated=False`, "--a"},
		{"deprecated by its help", `"--a", help="[Deprecated] Use '--b=x'."`, "--a deprecated <[Deprecated] Use '--b=x'.> use=--b=x"},
		{"only a value is deprecated", `"--a", help="x is deprecated, use --b"`, "--a <x is deprecated, use --b>"},
		{"a flag does not replace itself", `"--a", "--b", help="Deprecated: use --b"`, "--a,--b deprecated <Deprecated: use --b>"},
		{"help does not soften a refusal", `"--a", action=Deprecated, error_message="Renamed to --b", help="Deprecated"`, "--a refused <Deprecated> takes=? use=--b"},
		{"new_flag counts for more than help", `"--a", action=Deprecated, new_flag="--b", help="Use --c"`, "--a deprecated <Use --c> takes=? use=--b"},
		{"an alias stores where the new flag does", `"--a", action=Deprecated, new_flag="--b-c", dest="b_c"`, "--a deprecated takes=? use=--b-c alias"},
		{"a flag that stores a constant is no alias", `"--a", action=Deprecated, new_flag="--b", dest="b", const_value=1`, "--a deprecated takes=? use=--b"},
		{"a refused flag is no alias", `"--a", action=Deprecated, new_flag="--b", dest="b", error_message="No"`, "--a refused takes=? use=--b"},
	})
}

func TestADeprecatedActionIsJudgedByItsCallMethod(t *testing.T) {
	checkReadings(t, func(body string) string {
		return sglangFlags(t)("p.add_argument('--a', action=DeprecatedAction)\nclass DeprecatedAction:\n def __init__(self):\n  raise Error\n def __call__(self):\n" + body)
	}, []reading{
		{"it stores", "  setattr(a, b, c)", "--a deprecated takes=?"},
		{"it warns", "  warn()", "--a no-effect takes=?"},
		{"it raises", "  warn()\n  raise Error", "--a refused takes=?"},
		{"it may raise", "  if strict:\n   raise Error", "--a no-effect takes=?"},
	})
}

func TestOfAFlagDefinedTwiceOnlyTheNamesAreCertain(t *testing.T) {
	checkReadings(t, sglangFlags(t), []reading{
		{"names are joined", "p.add_argument('--a', '-a', choices=['x'])\np.add_argument('--b')\np.add_argument('--a', '-a', '-b')", "--a,-a,-b takes=?; --b"},
	})
}
