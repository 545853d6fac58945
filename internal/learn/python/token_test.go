package python

import (
	"slices"
	"strings"
	"testing"
)

// spelled writes the tokens of a text with · between them, strings in « », and ¶ between statements.
func spelled(text string) string {
	var statements []string
	for s := range Parse(text).Statements() {
		var tokens []string
		for _, token := range s.Expr {
			if token.Kind == String {
				token.Text = "«" + token.Text + "»"
			}
			tokens = append(tokens, token.Text)
		}
		statements = append(statements, strings.Join(tokens, "·"))
	}
	return strings.Join(statements, "¶")
}

func TestTokens(t *testing.T) {
	for _, test := range []struct{ name, text, want string }{
		{"a name has letters, digits and underscores", "az_AZ09 größe", "az_AZ09·größe"},
		{"other signs end a name", "a`b@c/d:e", "a·`·b·@·c·/·d·:·e"},
		{"tabs, form feeds and carriage returns are blanks", "a\tb\fc\r\nd", "a·b·c¶d"},
		{"a comment ends at the line's end", "a #\nb # c\n#d", "a¶b"},
		{"comparisons stay whole", "a==b!=c<=d>=e", "a·==·b·!=·c·<=·d·>=·e"},
		{"assignments with an operator stay whole", "a+=b|=c:=d", "a·+=·b·|=·c·:=·d"},
		{"stars and arrows stay whole", "a**b->c*d-e", "a·**·b·->·c·*·d·-·e"},
		{"a sign after = is its own", "a=-b,=c", "a·=·-·b·,·=·c"},
		{"a long operator ends the file", "a ==", "a·=="},
		{"a short operator ends the file", "a =", "a·="},
		{"prefixes belong to the string", `r"a" Rb'b' u"c"`, `«r"a"»·«Rb'b'»·«u"c"»`},
		{"a keyword is no prefix", `if"a"or'b'`, `if·«"a"»·or·«'b'»`},
		{"three letters are no prefix", `but"a"`, `but·«"a"»`},
		{"empty strings", `"" '' """""" a`, `«""»·«''»·«""""""»·a`},
		{"a long string holds its quote", `"""a"b""c""" d`, `«"""a"b""c"""»·d`},
		{"an escaped backslash does not hide the quote", `"a\\" b`, `«"a\\"»·b`},
		{"an escaped line end continues a string", "'a\\\nb' c", "«'a\\\nb'»·c"},
		{"an escaped CRLF continues a string", "'a\\\r\n' c", "«'a\\\r\n'»·c"},
		{"braces mean nothing in a plain string", `"{" a "}"`, `«"{"»·a·«"}"»`},
		{"an f-string ends after its braces close", `f"{a}" b`, `«f"{a}"»·b`},
		{"an f-string escapes its quote", `f"\"" b`, `«f"\""»·b`},
		{"a backslash does not escape a brace", `f"\{a["k"]}" b`, `«f"\{a["k"]}"»·b`},
		{"doubled braces open nothing", `f"{{" b`, `«f"{{"»·b`},
		{"a field follows doubled braces", `f"{{{a["k"]}" b`, `«f"{{{a["k"]}"»·b`},
		{"a field follows doubled closing braces", `f"}}{a["k"]}" b`, `«f"}}{a["k"]}"»·b`},
		{"within a field, doubled braces nest", `f"{ {{1}} | {"k"} }" b`, `«f"{ {{1}} | {"k"} }"»·b`},
		{"a field goes on after inner braces", `f"{ {1}["k"] }" b`, `«f"{ {1}["k"] }"»·b`},
		{"a string in a field hides braces", `f"{"{"}" b`, `«f"{"{"}"»·b`},
		{"an f-string in a field has fields", `f"{f"{"}"}"}" b`, `«f"{f"{"}"}"}"»·b`},
		{"a field spans lines", "f'{a\n}' b", "«f'{a\n}'»·b"},
		{"a template is read as an f-string", `t"{a["k"]}" b`, `«t"{a["k"]}"»·b`},
		{"an unclosed f-string costs its line", "a\nf'{b}\nc", "a¶c"},
		{"an unclosed string in a field costs its line", "a\nf'{\"b\nc", "a¶c"},
		{"an unclosed string ends the file", "a\nb = 'c", "a"},
		{"an unclosed long string costs the rest", "a\nb = '''c\nd\n", "a"},
	} {
		if got := spelled(test.text); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestTokensKnowTheirKindAndLine(t *testing.T) {
	var kinds []Kind
	var lines []int
	for _, token := range Parse("\n# why\nx = '''a\nb''' \\\n (\n\n) 1")[0].Expr {
		kinds = append(kinds, token.Kind)
		lines = append(lines, token.Line)
	}
	if want := []Kind{Name, Operator, String, Brackets, Number}; !slices.Equal(kinds, want) {
		t.Errorf("the kinds are %v, want %v", kinds, want)
	}
	if want := []int{3, 3, 3, 5, 7}; !slices.Equal(lines, want) {
		t.Errorf("the lines are %v, want %v", lines, want)
	}
}
