package yamldoc_test

import (
	"fmt"

	"github.com/sweeplint/sweeplint/yamldoc"
)

// A rule gets its nodes from package sweep. This example parses its own text.
func Example() {
	file := yamldoc.NewFile("row.yaml", "prefill: {tp: 16}\nconc-list: [4, _8]\n", nil)
	row := file.Whole().Value()

	if tp, ok := row.Get("prefill", "tp").Int(); ok {
		fmt.Println("tp is", tp)
	}
	fmt.Println("decode.tp is", row.Get("decode", "tp").Kind())
	for _, item := range row.Get("conc-list").Items() {
		if _, ok := item.Int(); !ok {
			fmt.Printf("line %d: %s is %s\n", item.Span().Line(), item.Span().Text(), item.Kind())
		}
	}
	// Output:
	// tp is 16
	// decode.tp is nothing
	// line 2: _8 is text
}
