package enginesource_test

import (
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/engine"
)

// readValidators reads a source whose __post_init__ has the given lines. After the lines may come other methods, functions and files.
func readValidators(t *testing.T, lines, rest string) *engine.Vocabulary {
	t.Helper()
	return readSmall(t, "sglang", sglangArguments, validatorsSource(lines, rest))
}

func validatorsSource(lines, rest string) string {
	return `
class ServerArgs:
 fast: A[bool, "Help."] = False
 safe: A[bool, "Help."] = False
 size: A[int, "Help."] = 4
 mode: A[Optional[str], "Help."] = None
 sizes: A[List[int], "Help."] = None
 limits: A[Optional[dict], Arg(type_parser=json.loads)] = None
 def __post_init__(self):
  ` + strings.ReplaceAll(lines, "\n", "\n  ") + "\n" + rest
}

const (
	// checkFast is a validator that refuses --fast, unless earlier code may have switched the flag off.
	checkFast    = "\nassert not self.fast"
	refusesFast  = "warning --fast"
	switchOff    = "\n server_args.fast = False\n"
	outsideFile  = "-- python/sglang/srt/hardware/chip.py --\n"
	checksLimits = "\nassert self.limits['n'] < 5"
)

func TestAWriteThatMayRunHidesACheck(t *testing.T) {
	for name, c := range map[string]struct{ lines, rest string }{
		"under a test of the GPU":  {"if is_hopper():\n self.fast = False", ""},
		"on one line":              {"if is_hopper(): self.fast = False", ""},
		"in an else":               {"if self.safe:\n pass\nelif is_hopper():\n pass\nelse:\n self.fast = False", ""},
		"augmented":                {"self.fast &= supported()", ""},
		"in a tuple":               {"self.size, self.fast = choose()", ""},
		"in a chain":               {"self.safe = self.fast = False", ""},
		"in a loop":                {"while probing():\n self.fast = False", ""},
		"in an except":             {"try:\n probe()\nexcept Error:\n self.fast = False", ""},
		"in a finally":             {"try:\n probe()\nfinally:\n self.fast = False", ""},
		"in a match":               {"match gpu():\n case 1:\n  self.fast = False", ""},
		"in a nested function":     {"def off():\n self.fast = False\nregister(off)", ""},
		"in a method":              {"self.off()", " def off(self):\n  self.fast = False"},
		"in a function":            {"off(server_args=self)", "def off(server_args):" + switchOff},
		"in a condition's call":    {"if not off(self):\n pass", "def off(server_args):" + switchOff},
		"in an argument's call":    {"log(off(self))", "def off(server_args):" + switchOff},
		"in a callback":            {"run_pass(self, off)", "def off(view):\n return {'fast': False}"},
		"in a function of a table": {"table.apply(self)", "@register\ndef off(server_args, model):" + switchOff},
		"in a module's table":      {"table.apply(self)", "BY_MODEL = {'Otter': {'fast': False}}"},
		"in another folder":        {"adapt(self)", outsideFile + "def adapt(server_args):" + switchOff},
		"in that file's helper":    {"adapt(self)", outsideFile + "def adapt(a):\n Adapter(a).run()\ndef helper(server_args):" + switchOff},
		"in a callback there":      {"run_hook(adapt, self)", outsideFile + "def adapt(server_args):" + switchOff},
		"in a folder of layers":    {"adapt(self)", "-- python/sglang/srt/layers/a.py --\ndef adapt(server_args):" + switchOff},
		"in an unread base class":  {"self.inherited()", ""},
		"by a keyword":             {"declare(self, 'why', fast=False)", ""},
		"by a dictionary's item":   {"changes['fast'] = False", ""},
		"by setdefault":            {"changes.setdefault('fast', False)", ""},
		"by __dict__":              {"self.__dict__['fast'] = False", ""},
		"by setattr":               {"setattr(self, 'fast', False)", ""},
		"by object.__setattr__":    {"object.__setattr__(self, 'fast', False)", ""},
		"by a loop over names":     {"for name in ('safe', 'fast'):\n setattr(self, name, False)", ""},
		"by a loop over any names": {"for name in names():\n setattr(self, name, False)", ""},
		"by a computed name":       {"setattr(self, f'{kind}st', False)", ""},
		"by a name as an argument": {"self.clear('fast')", " def clear(self, name):\n  setattr(self, name, False)"},
		"through an alias":         {"other = self\nother.fast = False", ""},
	} {
		t.Run(name, func(t *testing.T) {
			verdicts{"--fast": ""}.check(t, readValidators(t, c.lines+checkFast, c.rest))
		})
	}
}

func TestACheckSurvivesCodeThatCannotChangeItsField(t *testing.T) {
	for name, c := range map[string]struct{ lines, rest string }{
		"no code":                       {"pass", ""},
		"a write of another field":      {"if is_hopper():\n self.safe = True", ""},
		"a write that needs a flag":     {"if is_hopper() and self.safe:\n self.fast = False", ""},
		"a hook that needs a flag":      {"table.apply(self)", "def off(server_args):\n if server_args.safe:\n  server_args.fast = False"},
		"a getter":                      {"memory = measure(self)", "def off(server_args):" + switchOff},
		"a loop over other names":       {"for name in ('safe', 'size'):\n setattr(self, name, 0)", ""},
		"a loop over a dictionary":      {"for name, value in changes.items():\n setattr(self, name, value)", ""},
		"another folder's other write":  {"adapt(self)", outsideFile + "def adapt(server_args):\n server_args.safe = True"},
		"a return in a called function": {"self.probe()", " def probe(self):\n  if is_hopper():\n   return\n  log()"},
		"a guard against a second call": {"if getattr(self, '_done', False):\n return", ""},
	} {
		t.Run(name, func(t *testing.T) {
			verdicts{"--fast": refusesFast, "--size 1": ""}.check(t, readValidators(t, c.lines+checkFast, c.rest))
		})
	}
}

func TestARefusalCountsOnlyWhereItStopsTheEngine(t *testing.T) {
	const check = "\n assert not self.fast\n"
	for name, c := range map[string]struct{ lines, rest, want string }{
		"in a with":                   {"with timer():" + check, "", refusesFast},
		"in a try that raises again":  {"try:" + check + "except Error:\n log()\n raise\nfinally:\n close()", "", refusesFast},
		"through a view":              {"now = resolved_view(self)\nassert not now.fast", "", refusesFast},
		"by a function's result":      {"on = self.is_on()\nassert not on", " def is_on(self):\n  return self.fast", refusesFast},
		"in a try that goes on":       {"try:" + check + "except Error:\n log()", "", ""},
		"in a try that may return":    {"try:" + check + "except Error:\n if minor():\n  return\n raise", "", ""},
		"where errors are suppressed": {"with contextlib.suppress(Error):" + check, "", ""},
		"under a test of the model":   {"if is_moe():" + check, "", ""},
		"after a possible return":     {"if is_moe():\n return" + checkFast, "", ""},
		"after a method's own guard":  {"self.check()", " def check(self):\n  if hasattr(self, 'x'):\n   return\n  assert not self.fast", ""},
		"in a function of a table":    {"table.apply(self)", "def check(server_args):\n assert not server_args.fast", ""},
		"in another folder":           {"check(self)", outsideFile + "def check(server_args):\n assert not server_args.fast", ""},
		"by a callback's parameter":   {"run(self, check)", "def check(view, lax=False):\n assert lax or not view.fast", ""},
		"by a variable bound anew":    {"on = self.fast\nif (on := probe()):\n pass\nassert not on", "", ""},
		"by a list that is filled":    {"found = []\nfill(found)\nassert found or not self.fast", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			verdicts{"--fast": c.want}.check(t, readValidators(t, c.lines, c.rest))
		})
	}
}

func TestAMappingThatIsChangedIsUnknown(t *testing.T) {
	for lines, want := range map[string]string{
		"pass":                                  "warning --limits",
		"log(self.limits)":                      "warning --limits",
		"self.limits['n'] = 1":                  "",
		"self.limits.update(other)":             "",
		"self.limits.normalise()":               "",
		"log(self.limits.pop('n'))":             "",
		"del self.limits['n']":                  "",
		"limits = self.limits\nlimits['n'] = 1": "",
		"lower(self.limits)":                    "",
	} {
		t.Run(lines, func(t *testing.T) {
			v := readValidators(t, lines+checksLimits, "def lower(mapping):\n mapping['n'] = 1")
			verdicts{`--limits {"n":9}`: want, `--limits {"n":1}`: ""}.check(t, v)
		})
	}
}

func TestConstantsAreKnownUnlessCodeChangesThem(t *testing.T) {
	const refused = "warning --mode"
	for name, c := range map[string]struct{ allowed, rest, want string }{
		"a list":                 {"MODES", "MODES = ['a', FIRST]\nFIRST = 'b'", refused},
		"a dictionary's keys":    {"MODES.keys()", "MODES = {'a': f, 'b': g}", refused},
		"a class's tuple":        {"Mode.ALL", "class Mode:\n A = 'a'\n ALL = (A, 'b')", refused},
		"a Literal's arguments":  {"get_args(Mode)", "Mode = Literal['a', 'b']", refused},
		"an unknown item":        {"MODES", "MODES = ['a', find()]", ""},
		"a list that grows":      {"MODES", "MODES = ['a']\nif is_hip():\n MODES.append('z')", ""},
		"a list for plugins":     {"MODES", "MODES = ['a']\nadd_modes = (\n MODES.extend\n)", ""},
		"a table that is filled": {"MODES", "MODES = {}", ""},
		"a table that grows":     {"MODES", "MODES = {'a': f}\ndef add(name):\n MODES[name] = f", ""},
		"a name with two values": {"MODES", "MODES = ['a']\nif is_hip():\n MODES = ['a', 'z']", ""},
		"an enum's members":      {"[Mode.A]", "class Mode(Enum):\n A = 'a'", ""},
		"a circle":               {"MODES", "MODES = [MODES, MODES]", ""},
	} {
		t.Run(name, func(t *testing.T) {
			v := readValidators(t, "assert self.mode in "+c.allowed, c.rest)
			verdicts{"--mode a": "", "--mode z": c.want}.check(t, v)
		})
	}
}

func TestAModelReplacesOnlyADefault(t *testing.T) {
	v := readValidators(t, "if is_otter() and self.size == ServerArgs.size:\n self.size = 1\nassert 0 < self.size <= 3", "")
	verdicts{
		"--size 4": "", "--size 3": "", "--size 0": "warning --size", "--size 5": "warning --size",
		"--size 5 --size 2": "", "--size 2 --size 5": "warning --size",
	}.check(t, v)
}

func TestLoopsCheckEachItem(t *testing.T) {
	const eachSize = "for n in self.sizes:\n "
	for name, c := range map[string]struct {
		lines string
		want  verdicts
	}{
		"a flag's words": {eachSize + "assert n > 0", verdicts{"--sizes 1 2": "", "--sizes 1 0": "warning --sizes"}},
		"a continue":     {eachSize + "if n == 0:\n  continue\n assert n > 1", verdicts{"--sizes 0 2": "", "--sizes 0 1": "warning --sizes"}},
		"a break":        {eachSize + "if n == 0:\n  break\n assert n > 1", verdicts{"--sizes 0 1": ""}},
		"an earlier item": {
			"seen = False\n" + eachSize + "assert seen or n > 1\n seen = True",
			verdicts{"--sizes 2 1": ""},
		},
		"a mapping's keys": {
			"known = {'n', 'm'}\nfor key in self.limits.keys():\n assert key in known",
			verdicts{`--limits {"n":1}`: "", `--limits {"n":1,"z":1}`: "warning --limits"},
		},
		"a mapping's items": {
			"for key, n in self.limits.items():\n assert isinstance(n, int)",
			verdicts{`--limits {"n":1}`: "", `--limits {"n":[1]}`: "warning --limits"},
		},
		"literal keys": {
			"for key in ('n', 'm'):\n if key in self.limits:\n  assert self.limits[key] > 0",
			verdicts{`--limits {"z":0}`: "", `--limits {"m":0}`: "warning --limits"},
		},
	} {
		t.Run(name, func(t *testing.T) { c.want.check(t, readValidators(t, c.lines, "")) })
	}
}

func TestASourceThatIsTooLargeToInlineRefusesNothing(t *testing.T) {
	var functions strings.Builder
	for letter := 'a'; letter < 'u'; letter++ {
		functions.WriteString("def " + string(letter) + "(args):\n" + strings.Repeat(" "+string(letter+1)+"(args)\n", 2))
	}
	verdicts{"--fast": ""}.check(t, readValidators(t, "a(self)\nlast(self)"+checkFast, functions.String()+"def last(server_args):"+switchOff))
}
