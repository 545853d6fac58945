package servercommand_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/sweeplint/sweeplint/engine"
	"github.com/sweeplint/sweeplint/internal/shell"
	"github.com/sweeplint/sweeplint/internal/shell/servercommand"
)

func onlyCommand(t *testing.T, text string) servercommand.Command {
	t.Helper()
	commands := servercommand.Find(shell.Parse(text).Syntax, text)
	if len(commands) != 1 {
		t.Fatalf("%q: got %+v, want one command", text, commands)
	}
	return commands[0]
}

// checkArguments compares whole arguments, but for their places.
func checkArguments(t *testing.T, text string, want []engine.Argument) {
	t.Helper()
	var got []engine.Argument
	for _, a := range onlyCommand(t, text).Arguments {
		got = append(got, a.Argument)
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%q:\n got %#v\nwant %#v", text, got, want)
	}
}

func TestValuesAreExactWhereTheyEndAndCannotBeTheModel(t *testing.T) {
	checkArguments(t, "V=1 vllm serve --a=1 --b=$X --c 2 --d", []engine.Argument{
		{Name: "--a", Values: []string{"1"}, Exact: true}, {Name: "--b"}, {Name: "--c", Values: []string{"2"}}, {Name: "--d", Exact: true},
		{Kind: engine.VariableArgument, Name: "V"},
	})
	checkArguments(t, `A=(--d 4); vllm serve "$M" --a 1 2 --b 1 $X --c {1..8} "${A[@]}" --e 5 >log 2>&1 &`, []engine.Argument{
		{Name: "--a", Values: []string{"1", "2"}, Exact: true}, {Name: "--b", Values: []string{"1"}}, {Name: "--c"},
		{Name: "--d", Values: []string{"4"}}, {Name: "--e", Values: []string{"5"}, Exact: true},
	})
	checkArguments(t, `eval "vllm serve m --a 1 2>&1 | tee log"`, []engine.Argument{{Name: "--a", Values: []string{"1"}}})
}

func TestADynamoModuleIsAWorker(t *testing.T) {
	for text, want := range map[string]bool{"python -m dynamo.vllm": true, "python -m sglang.launch_server": false, "trtllm-serve": false} {
		if got := onlyCommand(t, text).Dynamo; got != want {
			t.Errorf("%s: Dynamo is %t", text, got)
		}
	}
}

// Each script has brackets around the name and the first value of its first argument.
func TestArgumentsAreLocated(t *testing.T) {
	for _, want := range []string{
		`vllm serve <--a> <one> two`,
		`vllm serve "<--a>" <'one'>`,
		`vllm serve <--a>=<one>`,
		`vllm serve <--a>=$X`,
		`A="<--a> <one> two"; vllm serve $A`,
		`A='<--a> <one>'; vllm serve $A`,
		`A=' <--a>=<1> '; vllm serve $A`,
		`A=(<--a> <one>); vllm serve "${A[@]}"`,
		`vllm serve <--'a'> <one>`,
		`export <NAME>=1; vllm serve`,
		`env <NAME>=1 vllm serve`,
	} {
		text := strings.NewReplacer("<", "", ">", "").Replace(want)
		command := onlyCommand(t, text)
		a := slices.Concat(command.Arguments, command.Exported)[0]
		got := text
		for _, at := range []servercommand.Range{a.ValueAt, a.At} {
			if at != (servercommand.Range{}) {
				got = got[:at.Start] + "<" + got[at.Start:at.End] + ">" + got[at.End:]
			}
		}
		if got != want {
			t.Errorf(" got %s\nwant %s", got, want)
		}
	}
}
