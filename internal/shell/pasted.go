package shell

import (
	"fmt"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/sweeplint/sweeplint/internal/support/memo"
)

const noBreakSpace = "\u00a0"

// typesetFlag matches a flag whose two hyphens a text editor has replaced with an en dash or an em dash.
var typesetFlag = memo.Regexp(`^[–—]-?[a-z]`)

// pastedFlags finds flags that were copied from a web page or a chat, with characters that only look like a space or two hyphens.
func pastedFlags(call *syntax.CallExpr) (faults []Fault) {
	if name := call.Args[0].Lit(); name == "echo" || name == "printf" {
		return nil
	}
	for _, word := range call.Args {
		literal, ok := word.Parts[0].(*syntax.Lit)
		if !ok {
			continue
		}
		fault := Fault{Start: int(literal.Pos().Offset()), End: int(literal.End().Offset())}
		switch text := literal.Value; {
		case typesetFlag().MatchString(text):
			fault.Message = fmt.Sprintf("%s starts with a typographic dash, so the command does not take it for a flag", text)
			fault.Help = "write --" + strings.TrimLeft(text, "–—-")
		case strings.Contains(text, noBreakSpace+"-"), strings.HasPrefix(text, "-") && strings.Contains(text, noBreakSpace):
			fault.Message = "a no-break space (U+00A0) stands beside this flag, and bash takes it for a part of the word"
			fault.Help = "replace it with a plain space"
		default:
			continue
		}
		faults = append(faults, fault)
	}
	return faults
}
