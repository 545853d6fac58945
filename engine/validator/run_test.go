package validator_test

import (
	"testing"

	"github.com/sweeplint/sweeplint/engine/validator"
)

func TestOnlyCertainRefusalsAreReported(t *testing.T) {
	a := variable("a")
	b := variable("b")
	c := variable("c")
	checkA := when(a, refuse("A"))
	ret := block(validator.Return)
	call := func(body ...step) step { return block(validator.Call, body...) }
	repeat := func(body ...step) step { return block(validator.Repeat, body...) }
	runHooks := block(validator.RunHooks)
	copyBToA := step{Action: validator.Set, Name: "a", Expr: b}

	// In each case, the job sets a and b to True. The default of c is False.
	for name, test := range map[string]struct {
		steps, hooks []step
		want         string
	}{
		"a true condition":                      {steps: steps(checkA), want: "A[0]"},
		"a false condition":                     {steps: steps(when(c, checkA))},
		"an else":                               {steps: steps(step{Expr: not(a), Else: steps(refuse("A"))}), want: "A[0]"},
		"an unknown condition":                  {steps: steps(perhaps(checkA))},
		"the innermost argument comes first":    {steps: steps(when(a, when(b, refuse("AB")))), want: "AB[1 0]"},
		"a default beside an argument":          {steps: steps(when(a, when(not(c), refuse("A")))), want: "A[0]"},
		"defaults alone":                        {steps: steps(when(not(c), refuse("C")))},
		"one refusal for each argument":         {steps: steps(checkA, when(a, refuse("again")), when(b, refuse("B"))), want: "A[0] B[1]"},
		"a certain write":                       {steps: steps(set("a", no), checkA)},
		"a write is caused by its condition":    {steps: steps(when(b, set("c", yes)), when(c, refuse("C"))), want: "C[1]"},
		"a write that may run":                  {steps: steps(perhaps(set("a", no)), checkA)},
		"a write that may run sets no value":    {steps: steps(perhaps(set("c", yes)), when(c, checkA))},
		"a write of the same value":             {steps: steps(perhaps(set("a", yes)), checkA), want: "A[0]"},
		"a write that cannot run for this job":  {steps: steps(perhaps(when(c, set("a", no))), checkA), want: "A[0]"},
		"a write after the check":               {steps: steps(checkA, perhaps(set("a", no))), want: "A[0]"},
		"a local with one assignment":           {steps: steps(perhaps(setLocal("x", a)), when(variable("x"), refuse("X"))), want: "X[0]"},
		"a local with two assignments":          {steps: steps(perhaps(setLocal("x", a)), perhaps(setLocal("x", c)), when(variable("x"), checkA))},
		"a certain return":                      {steps: steps(call(when(b, ret), checkA))},
		"a return that is not taken":            {steps: steps(call(when(not(b), ret), checkA)), want: "A[0 1]"},
		"a return that may be taken":            {steps: steps(call(perhaps(ret), checkA))},
		"a write after such a return":           {steps: steps(call(perhaps(ret), set("c", yes)), when(c, checkA))},
		"a return ends only its own function":   {steps: steps(call(ret, set("a", no)), checkA), want: "A[0]"},
		"a refusal in a loop":                   {steps: steps(repeat(checkA))},
		"a return in a loop":                    {steps: steps(call(repeat(ret), checkA))},
		"a write in a loop's second round":      {steps: steps(repeat(copyBToA, set("b", no)), checkA)},
		"a loop that changes nothing":           {steps: steps(repeat(copyBToA), checkA), want: "A[0]"},
		"a hook's write":                        {steps: steps(runHooks, checkA), hooks: steps(set("a", no))},
		"hooks run in any order":                {steps: steps(runHooks, checkA), hooks: steps(when(c, set("a", no)), set("c", yes))},
		"a check before the hooks":              {steps: steps(checkA, runHooks), hooks: steps(set("a", no)), want: "A[0]"},
		"hooks that this job does not reach":    {steps: steps(when(c, runHooks), checkA), hooks: steps(set("a", no)), want: "A[0]"},
		"a hook's refusal":                      {steps: steps(runHooks), hooks: steps(checkA)},
		"code that may change anything":         {steps: steps(checkA, perhaps(block(validator.GiveUp)), when(b, refuse("B"))), want: "A[0]"},
		"such code, which this job never meets": {steps: steps(when(c, block(validator.GiveUp)), checkA), want: "A[0]"},
	} {
		p := &validator.Program{Steps: test.steps, Hooks: test.hooks, Defaults: map[string]value{"c": no}}
		p.Prune(inputs)
		if got := run(p, yes, yes); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}

func TestEachItemIsCheckedByItself(t *testing.T) {
	item := variable("item")
	is := func(word string) expr { return operation("==", item, constant(text(word))) }
	p := &validator.Program{Defaults: map[string]value{"b": no}, Steps: steps(
		step{Action: validator.CheckEach, Name: "item", Expr: variable("a"), Then: steps(
			when(variable("b"), refuse("an earlier item's write")),
			set("b", yes),
			when(is("skip"), block(validator.Return)),
			when(not(is("good")), refuse("bad")),
		)},
	)}
	p.Prune(inputs)
	for name, test := range map[string]struct {
		collection value
		want       string
	}{
		"good items":      {list(text("good"), text("skip"), text("good")), ""},
		"a bad item":      {list(text("skip"), unknown, text("other")), "bad[0]"},
		"an unknown item": {list(unknown), ""},
		"no items":        {list(), ""},
		"an unknown list": {unknown, ""},
		"a good key":      {dict("good", text("other")), ""},
		"a bad key":       {dict("other", text("good")), "bad[0]"},
	} {
		if got := run(p, test.collection); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
